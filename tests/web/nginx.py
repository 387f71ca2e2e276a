"""A real nginx: Viva under a path of one site, and a course's site with a content security policy."""

import socket
import subprocess
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import app_for, free_port
from tests.telegram.stand_in import until

# The proxy and the policy are those of the docs.
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary}
    server {{
        listen 127.0.0.1:{proxy};
        client_max_body_size 100m;
        location /study/ {{
            proxy_pass {upstream}/;
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-For $remote_addr;
            proxy_buffering off;
        }}
    }}
    server {{
        listen 127.0.0.1:{course};
        root .;
        add_header Content-Security-Policy "default-src 'none'; img-src 'self' data:; script-src {origin}; \
style-src {origin}; connect-src {origin}; font-src {origin}; require-trusted-types-for 'script'";
    }}
}}
"""
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Week 1</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<h1>Week 1</h1><script src="{viva}widget.js" data-deck="Biology" async></script>"""


@dataclass
class Sites:
    viva: str
    course: str


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@asynccontextmanager
async def proxied(program, tutor):
    proxy, course = free_port(), free_port()
    origin = f"http://127.0.0.1:{proxy}"
    sites = Sites(f"{origin}/study/", f"http://localhost:{course}/")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    async with app_for(tutor, VIVA_PUBLIC_URL=sites.viva, VIVA_WEB_ORIGINS=sites.course) as upstream:
        with TemporaryDirectory() as folder:
            ports = {"proxy": proxy, "course": course}
            config = CONFIG.format(upstream=upstream, origin=origin, temporary=temporary, **ports)
            Path(folder, "nginx.conf").write_text(config)
            Path(folder, "index.html").write_text(PAGE.format(viva=sites.viva))
            with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
                try:
                    await until(lambda: process.poll() is not None or _listens(course))
                    yield sites
                finally:
                    process.terminate()
