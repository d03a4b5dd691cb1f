"""A newly installed Debian in a folder. Making and entering it needs root."""

import os
import shutil
import ssl
import subprocess
from pathlib import Path

from tests.installer.installed import ROOT

_PRISTINE = ROOT / "build" / "debian-root"
# The mounts are private to the command, and end with it.
_ENTER = """
root=$1 shared=$2 sound=$3; shift 3
mount --bind "$root" "$root" && mount -t proc proc "$root/proc" && mount --rbind /dev "$root/dev" &&
mount --bind "$shared" "$root/mnt" && mount --mkdir --bind "$sound" "$root$sound" &&
exec chroot "$root" "$@"
"""


class DebianRoot:
    """Its /mnt is `shared`. It has this computer's screen and the virtual microphone."""

    def __init__(self, folder, mic):
        assert os.geteuid() == 0, "run this with sudo"
        if not _PRISTINE.exists():
            draft = folder / "draft"
            subprocess.run(["debootstrap", "bookworm", draft], check=True)
            _PRISTINE.parent.mkdir(exist_ok=True)
            subprocess.run(["mv", draft, _PRISTINE], check=True)
        self.path, self.shared, self._mic = folder / "root", folder / "shared", mic
        subprocess.run(["cp", "-a", _PRISTINE, self.path], check=True)
        self.shared.mkdir()
        self.shared.chmod(0o777)
        mic.plug_in()  # PulseAudio closes its folder to other logins as it starts
        mic.folder.chmod(0o755)
        shutil.copyfile(os.environ["XAUTHORITY"], self.path / "etc" / "xauthority")
        shutil.copyfile("/etc/hosts", self.path / "etc" / "hosts")
        # A company's proxy may sign with an authority that only this computer knows.
        shutil.copyfile(ssl.get_default_verify_paths().cafile, self.path / "etc" / "authorities")
        # No service may start from a chroot, where it would outlive the check.
        policy = self.path / "usr" / "sbin" / "policy-rc.d"
        policy.write_text("#!/bin/sh\nexit 101\n", encoding="ascii")
        policy.chmod(0o755)

    def command(self, login, *arguments):
        environment = {
            "PATH": "/usr/bin:/bin" + ":/usr/sbin:/sbin" * (login == "root"),
            "HOME": "/root" if login == "root" else f"/home/{login}",
            "USER": login,
            "LANG": "C.UTF-8",
            "DEBIAN_FRONTEND": "noninteractive",
            "DISPLAY": os.environ["DISPLAY"],
            "XAUTHORITY": "/etc/xauthority",
            **dict.fromkeys(("SSL_CERT_FILE", "PIP_CERT"), "/etc/authorities"),
            **self._mic.environment,
        }
        folders = (self.path, self.shared, self._mic.folder)
        return [
            *("unshare", "--mount", "sh", "-c", _ENTER, "sh", *folders),
            *("setpriv", f"--reuid={login}", f"--regid={login}", "--init-groups"),
            *("env", "-i", "--chdir=/mnt", *(f"{k}={v}" for k, v in environment.items())),
            *arguments,
        ]

    def run(self, login, script, check=True):
        command = self.command(login, "sh", "-ec", script)
        return subprocess.run(command, stdin=subprocess.DEVNULL, check=check).returncode

    def add_login(self, login):
        self.run("root", f"adduser --quiet --disabled-password --comment '' {login}")

    def inside(self, path):
        return self.path / Path(path).relative_to("/")
