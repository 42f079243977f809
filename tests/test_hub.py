"""The class server. Tests marked `hub` install it for real, and make and remove Linux accounts."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import nbformat
import psutil
import pytest

from bestline import DataError

pwd = pytest.importorskip("pwd", reason="the class server does not run on Windows")
sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in ("teaching", "teaching/hub")]

import enrol  # noqa: E402
import trial  # noqa: E402
from accounts import listed  # noqa: E402

START, LATER = "00_start_here.ipynb", "10_gradient_descent.ipynb"
WIDGET = "application/vnd.jupyter.widget-view+json"


def test_an_id_becomes_a_name_that_linux_accepts(tmp_path):
    (tmp_path / "class.csv").write_text("id\nS001\n002\nA.Lee@example.org")
    assert listed(tmp_path / "class.csv") == ["s001", "s002", "a.lee"]


@pytest.mark.parametrize(
    ("ids", "cause"), [("s001\n001", "would both log in as s001"), ("1" * 32, "too long")]
)
def test_ids_that_cannot_have_accounts_are_refused(tmp_path, ids, cause):
    (tmp_path / "class.csv").write_text(f"id\n{ids}")
    with pytest.raises(DataError, match=cause):
        listed(tmp_path / "class.csv")


@pytest.mark.hub
def test_a_list_that_has_lost_its_leading_zeros_locks_nobody_out(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(enrol, "enrolled", lambda: {"s0042"})
    monkeypatch.setattr(enrol, "subprocess", None)  # so that it can change no account
    (tmp_path / "class.csv").write_text("id\n42")
    with pytest.raises(DataError, match="leading zeros of s0042"):
        enrol.enrol()


@pytest.fixture(scope="module")
def site(request):
    """An installation of the course without its later lesson."""
    if "hub" not in request.config.option.markexpr:
        pytest.skip("makes Linux accounts, so runs only with -m hub")
    assert os.geteuid() == 0, "these tests make Linux accounts, so run them as root"
    with trial.site(students=4) as site:
        clone = site.private / "clone"
        for folder in ("src", "data", "notebooks", "teaching/hub"):
            shutil.copytree(trial.CLONE / folder, clone / folder)
        for file in ("pyproject.toml", "README.md", "LICENSE", "teaching/class_list.py"):
            shutil.copy(trial.CLONE / file, clone / file)
        (clone / "notebooks" / LATER).unlink()
        site.install(clone)
        yield site


def arrive(site, hub, name):
    student = trial.Student(hub, name)
    assert student.log_in(site.password(name)).status_code == 302
    student.open_lab()
    return student


def set_password(name, password):
    subprocess.run(["chpasswd"], input=f"{name}:{password}", text=True, check=True)


def is_logged_out(student):
    page = student.get(f"/user/{student.name}/lab")
    return page.ok and "/hub/login" in page.url


def write(student, name, text):
    student.api("PUT", f"contents/{name}", {"type": "file", "format": "text", "content": text})


def is_fresh(student, lesson):
    theirs = nbformat.reads(read(student, lesson), 4)
    ours = nbformat.read(trial.CLONE / "notebooks" / lesson, 4)
    return [cell.source for cell in theirs.cells] == [cell.source for cell in ours.cells]


def read(student, name):
    return student.api("GET", f"contents/{name}?type=file&format=text")["content"]


@pytest.fixture(scope="class")
def hub(site):
    site.set_class(site.names[:2])
    with trial.running(site) as address:
        yield address


@pytest.fixture(scope="class")
def student(site, hub):
    return arrive(site, hub, site.names[0])


@pytest.mark.hub
class TestARunningHub:
    def test_a_listed_student_lands_on_the_start_page_of_their_own_copy(self, student):
        account = pwd.getpwnam(student.name)
        copy = Path(account.pw_dir, "my-course")
        assert student.open_lab().url.endswith(f"/user/{student.name}/lab/tree/{START}")
        assert is_fresh(student, START)
        assert {path.stat().st_uid for path in [copy, *copy.rglob("*")]} == {account.pw_uid}
        code = "import os, bestline; print(os.getuid(), os.getcwd())"
        assert trial.printed(student.run([code])) == f"{account.pw_uid} {copy}\n"

    def test_a_wrong_password_is_refused_even_at_first_log_in(self, site, hub):
        for password in ("wrong", "", site.password(site.names[0])):
            visitor = trial.Student(hub, site.names[1])
            assert visitor.log_in(password).status_code == 403
            assert "/hub/login" in visitor.get("/hub/home").url

    def test_an_unlisted_name_is_refused_even_with_a_working_account(self, site, hub):
        name = site.names[3]
        assert trial.Student(hub, name).log_in("correct-horse").status_code == 403
        subprocess.run(["useradd", name], check=True)
        set_password(name, "correct-horse")
        assert trial.Student(hub, name).log_in("correct-horse").status_code == 403
        assert f"User '{name}' not allowed" in site.log.read_text()  # the password did pass

    def test_a_student_cannot_open_a_classmates_server(self, site, hub, student):
        classmate = arrive(site, hub, site.names[1])
        assert classmate.get(f"/user/{student.name}/lab").status_code == 403

    def test_a_students_code_reaches_no_classmates_files_and_no_secrets(self, site, student):
        secrets = ["class.csv", "passwords.csv", "jupyterhub_cookie_secret", "jupyterhub.sqlite"]
        closed = [Path("/home", site.names[1]), *(site.private / name for name in secrets)]
        assert all(path.exists() for path in closed)
        cells = [f"print(os.access('{path}', os.R_OK))" for path in closed]
        cells += [f"print(os.access('{site.programs}/start', os.W_OK))"]
        assert trial.printed(student.run(["import os", *cells])).split() == ["False"] * 6

    def test_the_hub_listens_on_loopback_only_and_kernels_on_no_open_port(self, student):
        code = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['transport'])"
        assert trial.printed(student.run([code])) == "ipc\n"
        ours = psutil.Process().children(recursive=True)
        ports = [c for process in ours for c in process.net_connections() if c.status == "LISTEN"]
        assert {port.laddr.ip for port in ports} == {"127.0.0.1"}

    def test_an_explorable_is_saved_as_its_still_picture(self, student):
        data = {"text/html": "still", WIDGET: {"model_id": "0"}}
        notebook = student.api("GET", f"contents/{START}")["content"]
        cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
        cell["outputs"] = [{"output_type": "display_data", "metadata": {}, "data": data}]
        notebook["cells"] = [cell]
        student.api("PUT", "contents/saved.ipynb", {"type": "notebook", "content": notebook})
        (cell,) = student.api("GET", "contents/saved.ipynb")["content"]["cells"]
        assert cell["outputs"][0]["data"] == {"text/html": "still"}

    def test_work_is_saved_often_and_kernels_explain_a_restart(self, student):
        plugin = "@jupyterlab/docmanager-extension:plugin"
        url = f"/user/{student.name}/lab/api/settings/{plugin}"
        settings = student.get(url).json()["schema"]["properties"]
        assert settings["autosaveInterval"]["default"] == 2
        assert "bestline-saving" in student.get(f"/user/{student.name}/lab").text
        assert "bestline.course.restart" in trial.printed(
            student.run(["import sys; print(sys.argv)"])
        )

    def test_the_terminal_has_python_and_bestline_which_puts_back_a_lesson(self, student):
        shown = student.type(f"rm ~/my-course/{START} && bestline && python -c 'import bestline'")
        assert "finished-0" in shown
        assert is_fresh(student, START)

    def test_logging_in_again_with_capitals_puts_back_a_renamed_lesson(self, site, hub, student):
        student.api("PATCH", f"contents/{START}", {"path": "spoilt.ipynb"})
        again = trial.Student(hub, student.name)
        assert again.log_in(site.password(student.name), student.name.upper()).status_code == 302
        assert read(student, START) == read(student, "spoilt.ipynb")
        assert Path("/home", student.name, "my-course", START).owner() == student.name

    def test_the_teacher_sees_each_students_progress(self, site, hub, student):
        arrive(site, hub, site.names[1])
        copies = [f"/home/{name}/my-course" for name in site.names[:2]]
        command = [site.programs / "venv/bin/bestline", "progress", "--json", *copies]
        students = json.loads(subprocess.check_output(command))
        assert [each["folder"] for each in students] == copies
        assert all(set(each["exercises"].values()) == {"blank"} for each in students)

    def test_closing_the_browser_logs_out(self, site, hub, student):
        visitor = arrive(site, hub, student.name)
        assert not is_logged_out(visitor)
        visitor.browser.cookies.clear_session_cookies()
        assert is_logged_out(visitor)

    def test_a_new_password_ends_every_log_in_and_keeps_the_work(self, site, hub, student):
        old = arrive(site, hub, site.names[1])
        write(old, "notes.txt", "mine")
        server = int(trial.printed(old.run(["import os; print(os.getppid())"])))
        set_password(old.name, "a-new-one")
        deadline = time.monotonic() + 60
        while "/hub/login" not in old.get("/hub/home").url and time.monotonic() < deadline:
            time.sleep(0.5)
        assert is_logged_out(old)
        assert not psutil.pid_exists(server)
        assert not is_logged_out(student)
        assert old.log_in("a-new-one").status_code == 302
        old.open_lab()
        assert read(old, "notes.txt") == "mine"


@pytest.mark.hub
def test_a_course_update_adds_lessons_and_keeps_a_students_work(site):
    site.set_class(site.names[:1])
    with trial.running(site) as hub:
        student = arrive(site, hub, site.names[0])
        assert LATER not in [file["name"] for file in student.api("GET", "contents")["content"]]
        write(student, START, "my answers")
    site.install()
    with trial.running(site) as hub:
        student = arrive(site, hub, site.names[0])
        assert read(student, START) == "my answers"
        assert is_fresh(student, LATER)


@pytest.mark.hub
def test_a_student_taken_off_the_list_is_out_until_put_back_and_loses_nothing(site):
    name = site.names[2]
    site.set_class([site.names[0], name])
    with trial.running(site) as hub:
        student = arrive(site, hub, name)
        write(student, "notes.txt", "mine")
    site.set_class(site.names[:1])
    with trial.running(site) as student.hub:
        assert is_logged_out(student)  # with the old cookie
        assert trial.Student(student.hub, name).log_in(site.password(name)).status_code == 403
    site.set_class([name])
    with trial.running(site) as hub:
        assert read(arrive(site, hub, name), "notes.txt") == "mine"


@pytest.mark.hub
def test_a_hub_of_the_first_release_opens_whole_and_each_student_has_one_password(site):
    """That release made hub.sql. It also left a dead password above a live one."""
    with trial.site(students=2) as old:
        kept, again = old.names  # the second account was deleted, and is enrolled anew
        old.programs.symlink_to(site.programs)
        subprocess.run(["useradd", "-m", "-K", "HOME_MODE=0700", kept], check=True)
        set_password(kept, "live")
        work = f"mkdir my-course && printf answers > my-course/{START}"
        subprocess.run(work, shell=True, user=kept, group=kept, cwd=f"/home/{kept}", check=True)
        (old.private / "enrolled.txt").write_text(f"{kept}\n{again}\n")
        passwords = old.private / "passwords.csv"
        passwords.write_text(f"username,password\n{kept},dead\n{again},dead\n{kept},live\n")
        dump = (Path(__file__).parent / "released/hub.sql").read_text()
        with closing(sqlite3.connect(old.private / "jupyterhub.sqlite")) as database:
            database.executescript(dump.replace("STUDENT", kept))
        old.set_class(old.names)
        with trial.running(old) as hub:
            student = arrive(old, hub, kept)
            assert read(student, START) == "answers"
            assert trial.Student(hub, again).log_in(old.password(again)).status_code == 302
        rows = ["username,password", f"{kept},live", f"{again},{old.password(again)}"]
        assert passwords.read_text().split() == rows
        assert "dead" not in rows[2].split(",")

        set_password(kept, "changed-while-stopped")
        with trial.running(old) as student.hub:
            assert is_logged_out(student)


@pytest.mark.hub
def test_the_hub_will_not_take_over_an_account_that_it_did_not_make(site):
    with trial.site(students=1) as other:
        subprocess.run(["useradd", *other.names], check=True)
        site.set_class(other.names)
        with pytest.raises(RuntimeError, match="already has an account"), trial.running(site):
            pass


@pytest.mark.hub
def test_the_hub_will_not_keep_secrets_in_a_folder_that_others_can_read(site):
    with trial.site(students=1) as other:
        other.set_class(other.names)
        other.private.chmod(0o755)
        other.programs.symlink_to(site.programs)
        with pytest.raises(RuntimeError, match="mode 700"), trial.running(other):
            pass
