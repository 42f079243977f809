"""JupyterHub for one class on one machine. `start` loads this, in the hub's private folder."""

# ruff: noqa: E402
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE))

from accounts import enrolled, listed
from log_ins import ClassAuthenticator

from bestline.course.workspace import JUPYTER_PATHS, START_PAGE, TORNADO_SETTINGS, before_saving

c = get_config()  # noqa: F821

# Passwords cross port 8000 in the clear, so only an HTTPS proxy on this machine may reach it.
c.JupyterHub.ip = "127.0.0.1"

students, accounts = set(listed()), enrolled()
c.JupyterHub.authenticator_class = ClassAuthenticator
c.Authenticator.allowed_users = students & accounts
c.Authenticator.allow_existing_users = False  # or whoever was once on the list stays on it
c.Authenticator.blocked_users = accounts - students
c.Authenticator.delete_invalid_users = True  # those whose account was deleted

# Computers are shared. A log-in ends with the browser, or in 8 hours if that restores its session.
c.JupyterHub.tornado_settings = {"cookie_options": {"expires_days": None}}
c.JupyterHub.cookie_max_age_days = 8 / 24
c.JupyterHub.template_vars = {
    "announcement_login": "Log in with your ID. If you cannot, ask your teacher whether you are on "
    "the class list. When you finish, choose File, Log Out."
}

c.JupyterHub.spawner_class = "localprocess"  # each server runs under its student's account
c.Spawner.cmd = [str(HERE / "start-student")]
c.Spawner.notebook_dir = "~/my-course"
c.Spawner.default_url = f"/lab/tree/{START_PAGE}"
c.Spawner.disable_user_config = True
c.Spawner.args = [
    f"--ContentsManager.pre_save_hook={before_saving.__module__}.{before_saving.__name__}",
    f"--ServerApp.tornado_settings={TORNADO_SETTINGS}",
    # A log-in shell, which is the default, would take bestline and python off the path.
    "--ServerApp.terminado_settings={'shell_command': ['/bin/bash']}",
    "--KernelManager.transport=ipc",  # on a TCP port, any account could listen to a kernel's output
    "--MappingKernelManager.cull_idle_timeout=7200",  # s; spares a kernel that is open in a browser
]
c.Spawner.environment = {
    **JUPYTER_PATHS,  # frequent autosave, and help after a restart
    "OPENBLAS_NUM_THREADS": "1",  # the class shares the cores
}
c.Spawner.start_timeout = c.Spawner.http_timeout = 300  # s; a class logs in all at once
