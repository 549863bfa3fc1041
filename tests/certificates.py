"""A certificate for loopback that no system trusts, as a hospital's own authority would issue."""

import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.support import program


@dataclass(frozen=True)
class Certificate:
    file: Path
    key: Path

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.file, self.key)
        return context


def private_certificate(folder):
    certificate = Certificate(folder / "loopback.pem", folder / "loopback.key")
    subprocess.run(
        [
            program("openssl"),
            *("req", "-x509", "-nodes", "-days", "2"),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
            *("-subj", "/CN=Hospital", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-out", certificate.file, "-keyout", certificate.key),
        ],
        check=True,
        capture_output=True,
    )
    return certificate
