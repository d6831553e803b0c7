"""Reads CODEPITH_STORE, and words the store's failures without its credentials."""

import os
import re
from collections.abc import Mapping

ACCESS_DENIED = "access is denied"

_S3_URI = re.compile(r"s3://[\w.-]+(/[^\s?#]*)?")
_SECRET_NAME = re.compile(r"KEY|SECRET|TOKEN|PASSWORD|CREDENTIAL", re.IGNORECASE)
_SHORTEST_SECRET = 4
_LONGEST_REASON = 160
# Matched in order against LanceDB's messages, which run to a page and quote whole requests.
_CAUSES = {
    r"InvalidAccessKeyId|SignatureDoesNotMatch|ExpiredToken|InvalidToken": "its server rejects the AWS credentials",
    r"AccessDenied|40[13] (Forbidden|Unauthorized)|Permission denied|Read-only file": ACCESS_DENIED,
    r"NoSuchBucket": "the bucket does not exist",
    r"CredentialsNotLoaded|Failed to get AWS credentials": "no AWS credentials are set",
    r"BadScheme|scheme is not allowed|builder error": "its endpoint is not https (AWS_ALLOW_HTTP=true allows http)",
    r"error sending request|[Cc]onnection (refused|reset)|dns error|timed out": "it is unreachable",
}

MISSING_EXTRA = (
    "the lancedb extra is not installed; run `pip install '/path/to/codepith[lancedb]'`"
    " or `pip install 'codepith[lancedb] @ git+URL'`"
)


class StoreFailed(Exception):
    """Its text is fit to show."""


def store_address(setting: str) -> str:
    """An s3:// URI or an absolute path. A refusal does not quote the setting, which may hold a password."""
    if _S3_URI.fullmatch(setting):
        return setting.rstrip("/")
    if "://" in setting:
        raise StoreFailed(
            "CODEPITH_STORE must be a folder or s3://bucket/prefix, with keys in AWS_* variables"
        )
    folder = os.path.expanduser(setting)
    if not os.path.isabs(folder):  # Clients start servers in any folder.
        raise StoreFailed("CODEPITH_STORE must be an absolute path or s3://bucket/prefix")
    return os.path.normpath(folder)


def cause_of(message: str, environ: Mapping[str, str]) -> str:
    for pattern, cause in _CAUSES.items():
        if re.search(pattern, message):
            return cause
    secrets = [value for name, value in environ.items() if _SECRET_NAME.search(name)]
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            message = message.replace(secret, "***")
    return " ".join(re.sub(r"https?://\S+", "<url>", message).split())[:_LONGEST_REASON]
