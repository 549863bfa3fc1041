"""A mail server on loopback that can be told to refuse."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from benchmarks.harness.processes import free_port


@dataclass
class MailServer:
    port: int = field(default_factory=free_port)
    received: list = field(default_factory=list)
    outage: str = ""  # its reply to every sender
    refusals: dict = field(default_factory=dict)  # its reply to each of these addresses

    @contextmanager
    def running(self, **options):
        controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        controller.start()
        try:
            yield self
        finally:
            controller.stop()

    def mail_to(self, address, subject=""):
        return [mail for mail in self.received if mail["To"] == address and subject in mail["Subject"]]

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if self.outage:
            return self.outage
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"
