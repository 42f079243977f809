"""Log-in by Linux password. A log-in lasts only as long as the password that it was made with."""

import asyncio
import hashlib
import pwd
import secrets
from pathlib import Path

from accounts import account_name
from jupyterhub.auth import PAMAuthenticator

BESTLINE = Path(__file__).parent / "bin" / "bestline"


class ClassAuthenticator(PAMAuthenticator):
    def get_handlers(self, app):
        """The hub calls this once, when it has loaded its users and before it serves anyone."""
        self._hub, self._seen, self._one_at_a_time = app, {}, asyncio.Lock()
        self._watching = asyncio.create_task(self._watch())
        return super().get_handlers(app)

    async def authenticate(self, handler, data):
        name = account_name(data["username"])  # PAM would refuse the ID as the class list has it
        if not await super().authenticate(handler, data | {"username": name}):
            return None
        await self._end_stale_log_ins()  # now, or this log-in would be ended with them
        if name in self.allowed_users and self._hub.users[name].running:
            await _copy_course(name)  # a server that is starting does this itself
        return name

    async def _watch(self):
        while True:
            try:
                await self._end_stale_log_ins()
            except Exception:
                self.log.exception("Could not check for changed passwords")
            await asyncio.sleep(2)

    async def _end_stale_log_ins(self):
        """Log out everyone whose password has changed, or who has been locked out.

        A browser's cookie holds its user's `cookie_id`. We begin that with a stamp of the
        account, so a change shows even if it was made while the hub was stopped.
        """
        async with self._one_at_a_time:
            for name, stamp in _stamps(self.allowed_users | self.blocked_users).items():
                if self._seen.get(name) == stamp or not (user := self._hub.users.get(name)):
                    continue
                if not user.cookie_id.startswith(stamp):
                    if user.spawner.pending:
                        continue  # until the next look
                    await self._log_out(user, stamp)
                self._seen[name] = stamp

    async def _log_out(self, user, stamp):
        if user.running:  # an open notebook or terminal never asks who you are again
            await self._hub.proxy.delete_user(user)
            await user.stop()
        for token in list(user.api_tokens):
            self._hub.db.delete(token)
        user.cookie_id = stamp + secrets.token_hex(16)
        self._hub.db.commit()


def _stamps(names):
    """For each account, a digest of its salted password and the day on which it expires."""
    entries = [line.split(":") for line in Path("/etc/shadow").read_text().splitlines()]
    return {
        entry[0]: hashlib.sha256(f"{entry[1]}:{entry[7]}".encode()).hexdigest()[:16]
        for entry in entries
        if entry[0] in names
    }


async def _copy_course(name):
    """Put back any lesson that is missing, with the student's own rights."""
    account = pwd.getpwnam(name)
    process = await asyncio.create_subprocess_exec(
        BESTLINE,
        user=account.pw_uid,
        group=account.pw_gid,
        extra_groups=[],
        start_new_session=True,
        cwd="/",
        env={"HOME": account.pw_dir, "PATH": "/usr/bin:/bin"},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
    )
    try:
        await asyncio.wait_for(process.wait(), 20)
    except TimeoutError:
        process.kill()
