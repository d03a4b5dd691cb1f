"""The broker's address, as a URL. No message here repeats the URL, which may hold a password."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from amr_desktop.core.errors import AmrError

_URL = re.compile(
    r"(?>(?:(?P<scheme>[^:@]*)://)?)"
    r"(?:(?P<user>[^:]*)(?::(?P<password>.*))?@)?"  # up to the last @: a password may hold anything
    r"(?P<host>\[[0-9a-f:.]+\]|[\w-]{1,63}(?:\.[\w-]{1,63})*\.?)(?::(?P<port>[0-9]{1,5}))?"
    r"(?:/(?P<prefix>(?![$/])[^?+#@:]*))?(?P<old>\?version=3\.1\.1)?",
    re.IGNORECASE,
)
_TLS = {"mqtt": False, "tcp": False, "mqtts": True, "ssl": True, "tls": True}
_MAX_URL = 2000


@dataclass(frozen=True, slots=True)
class Broker:
    host: str
    port: int
    tls: bool
    prefix: str  # of every topic
    user: str
    old_protocol: bool  # MQTT 3.1.1, in which a broker cannot say that it refused a message
    password: str = field(default="", repr=False)

    @classmethod
    def parse(cls, url: str) -> "Broker":
        url = url.strip()
        found = _URL.fullmatch(url) if len(url) <= _MAX_URL and url.isprintable() else None
        tls = _TLS.get((found["scheme"] or "mqtt").lower()) if found else None
        if found is None or tls is None or not 0 < int(found["port"] or 1) < 2**16:
            raise AmrError(
                "The broker's address is not understood. Write it as mqtt://HOST, or with TLS and "
                "all its parts as mqtts://USER@HOST:PORT/TOPIC."
            )
        return cls(
            host=found["host"].strip("[]").lower(),
            port=int(found["port"] or (8883 if tls else 1883)),
            tls=tls,
            prefix=(found["prefix"] or "").strip("/") or "amr",
            user=unquote(found["user"] or ""),
            old_protocol=bool(found["old"]),
            password=unquote(found["password"] or ""),
        )

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def account(self) -> str:
        """Whom a password is for."""
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        return f"{'mqtts' if self.tls else 'mqtt'}://{user}{self.place}"

    @property
    def url(self) -> str:
        """Without the password."""
        return f"{self.account}/{self.prefix}{'?version=3.1.1' if self.old_protocol else ''}"
