"""Caddy and nginx as the manual sets them up, but on loopback and with a certificate of our own."""

import os
import shutil
import socket
import subprocess

from . import manual, missing
from .servers import free_port, until

CADDY_ALONE = "{\nadmin off\nauto_https off\nskip_install_trust\n"
NGINX_ALONE = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log /dev/stderr;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    SERVER
}
"""


class Proxy:
    def __init__(self, kind, server, folder):
        program = shutil.which(kind) or shutil.which(kind, path="/usr/sbin") or missing(kind)
        self.port, self._folder = free_port(), folder
        self.url = f"https://127.0.0.1:{self.port}"
        self._certify()
        config, arguments = self._caddy() if kind == "caddy" else self._nginx()
        (folder / "config").write_text(config.replace(":8000", f":{server.port}"))
        with (folder / "log").open("ab") as log:
            own = {"HOME": str(folder), "PATH": os.defpath}
            self._process = subprocess.Popen(
                [program, *arguments], cwd=folder, env=own, stdout=log, stderr=log
            )
        until(lambda: self._listening() or self._process.poll() is not None)
        assert self._process.poll() is None, self.log

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def close(self):
        self._process.kill()
        self._process.wait()

    def _caddy(self):
        site = f"https://:{self.port} {{\nbind 127.0.0.1\ntls farkle.crt farkle.key"
        config = manual.file_written("HTTPS with Caddy").replace("{\n", CADDY_ALONE, 1)
        assert "farkle.example {" in config
        arguments = ["run", "--config=config", "--adapter=caddyfile"]
        return config.replace("farkle.example {", site), arguments

    def _nginx(self):
        (server,) = manual.blocks("install.md", "Or with nginx")
        assert "listen 443" in server
        server = server.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        config = NGINX_ALONE.replace("SERVER", server.replace("/etc/ssl/", ""))
        return config, ["-p", self._folder, "-c", "config", "-e", "stderr"]

    def _certify(self):
        request = [
            *(shutil.which("openssl") or missing("openssl"), "req", "-x509", "-nodes"),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-subj", "/CN=test"),
            *("-addext", "subjectAltName=DNS:table.test,IP:127.0.0.1"),
            *("-keyout", "farkle.key", "-out", "farkle.crt"),
        ]
        subprocess.run(request, cwd=self._folder, check=True, capture_output=True)

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
