"""Talking to the mail server, and what its refusals mean."""

import smtplib
import ssl
from dataclasses import dataclass
from functools import cached_property

from django.core.mail.backends import smtp

from pse_reporting.tls import client_context


class EmailBackend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return client_context()


@dataclass(frozen=True)
class Failure:
    cause: str  # It is in our own words, since the server's can quote an address or a password.
    stops_all_mail: bool = True


def failure_of(error: OSError | ValueError) -> Failure:
    match error:
        case smtplib.SMTPRecipientsRefused():
            code, _reply = next(iter(error.recipients.values()))
            return Failure(f"The server refused the address (SMTP {code}).", stops_all_mail=False)
        case smtplib.SMTPDataError():
            return Failure(f"The server refused the message (SMTP {error.smtp_code}).", stops_all_mail=False)
        case smtplib.SMTPAuthenticationError():
            return Failure(f"The server refused the username or password (SMTP {error.smtp_code}).")
        case smtplib.SMTPSenderRefused():
            return Failure(f"The server refused the sender (SMTP {error.smtp_code}).")
        case smtplib.SMTPResponseException():
            return Failure(f"The server refused the connection (SMTP {error.smtp_code}).")
        case smtplib.SMTPNotSupportedError():
            return Failure("The server does not offer the encryption or sign-in that PSE_SMTP_URL asks for.")
        case ssl.SSLCertVerificationError():
            return Failure("The server's certificate is not trusted. PSE_CA_FILE can name its authority.")
        case ssl.SSLError():
            return Failure("Encryption failed. Check the scheme and the port in PSE_SMTP_URL.")
        case FileNotFoundError():
            return Failure("The file that PSE_CA_FILE names is missing.")
        case ValueError():
            return Failure("The address, the sender or the password cannot be sent.", stops_all_mail=False)
        case _:
            return Failure(f"The server could not be reached ({type(error).__name__}).")
