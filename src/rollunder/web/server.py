"""Listening on a port."""

import gc
import ipaddress
import mimetypes
import socket
import sys

import ifaddr
import uvicorn
from typing_extensions import override

from rollunder.model.errors import InputError
from rollunder.web.app import create_app
from rollunder.web.site import Site


def lan_address() -> str | None:
    """Return the address at which a phone on the same network most likely finds this machine."""
    found = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home routers hand out the first two ranges. Containers and VPNs favor the rest.
    return min(
        usable,
        key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")),
        default=None,
    )


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=256)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise InputError(f"--port: cannot use port {port}: {reason}. Choose another.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        # Windows takes this from its registry, where it is often wrong.
        mimetypes.add_type("text/javascript", ".js")
        config = uvicorn.Config(
            create_app(site),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.site = site
        # Each full collection would walk all that is imported, and hold up every request meanwhile.
        gc.freeze()
        gc.set_threshold(700, 10, 150)  # Or staging 200 fighters would bring on one by itself.
        sys.setswitchinterval(0.0002)  # A request waits for a busy thread many times over.

    @override
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.workers.close()
        await super().shutdown(sockets)
        self.site.saves.close()
