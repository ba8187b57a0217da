"""Every setting. Each is read from the environment as `PIGGERY_` and its name in capitals."""

import base64
import os
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Self

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

DAY = 86_400
SHORTEST_OPERATOR_KEY = 32
DEFAULT_WEBHOOK_EVENTS = ("match.started", "match.your_turn", "match.finished")
WEBHOOK_EVENTS = (
    *DEFAULT_WEBHOOK_EVENTS,
    "match.invited",
    "match.time_low",
    "match.timed_out",
    "player.friend_request",
    "player.reported",
)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _split(value: object) -> object:
    return _words(value) if isinstance(value, str) else value


def _one_issuer(issuer: str) -> str:
    # A list would be read as one issuer that no token has, so everybody would be locked out.
    if "," in issuer or ("://" in issuer and len(issuer.split()) > 1):
        raise ValueError("it takes one issuer; list several under `issuers` in PIGGERY_JWT_PROVIDERS")
    return issuer


Words = Annotated[list[str], NoDecode, BeforeValidator(_split)]
Count = Annotated[int, Field(ge=1)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Lifetime = Annotated[int, Field(ge=1, le=36_500 * DAY)]
Issuer = Annotated[str, Field(min_length=1), AfterValidator(_one_issuer)]


class Provider(BaseModel):
    """An OpenID Connect provider whose ID tokens are trusted."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    # The values that the provider puts in a token's `iss` claim. Some have more than one spelling.
    issuers: list[Issuer] = Field(min_length=1)
    audiences: list[Annotated[str, Field(min_length=1)]] = Field(min_length=1)
    jwks_url: HttpUrl | None = Field(None, alias="jwksUrl")


def _providers(value: object) -> object:
    if not isinstance(value, str):
        return value
    try:
        return TypeAdapter(list[Provider]).validate_json(value)
    except ValidationError as error:
        place, what = _first_fault(error)
        raise ValueError(
            f"at {'.'.join(place)}: {what}"
            if place
            else 'it must be a JSON list, as in [{"issuers": ["https://id.example"], "audiences": ["app"]}]'
        ) from None


class StartupError(Exception):
    """The service can't start. The message is the one line that the operator gets."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PIGGERY_", env_ignore_empty=True, hide_input_in_errors=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    workers: Count = 1
    redis_url: SecretStr | None = None
    database_url: SecretStr | None = None
    data_dir: Path = Field(default_factory=lambda: user_data_path("piggery"))
    ready_file: Path | None = None
    test_mode: bool = False
    redis_timeout_seconds: Seconds = 2
    database_timeout_seconds: Seconds = 3
    access_log: bool = False
    heartbeat_seconds: Seconds = 15

    cors_origins: Words = ["*"]
    trusted_proxies: Words = ["127.0.0.0/8", "::1"]

    archive_after_seconds: Lifetime = 7 * DAY
    waiting_ttl_seconds: Lifetime = 7 * DAY
    match_ttl_seconds: Lifetime | None = None
    cancelled_ttl_seconds: Lifetime | None = None
    player_ttl_seconds: Lifetime | None = None

    rate_limit: bool = True
    requests_per_minute: Count = 30_000
    sign_ups_per_minute: Count = 600
    open_matches_per_player: Count = 200
    daily_matches_per_player: Count = 10_000
    daily_moves_per_player: Count = 200_000
    daily_writes_per_address: Count = 500_000
    stored_matches_per_player: Count | None = None
    stored_matches_per_address: Count | None = None
    streams_per_player: Count = 100
    streams_per_process: Count = 20_000

    jwt_issuer: Issuer | None = None
    jwt_audience: Words = []
    jwt_jwks_url: HttpUrl | None = None
    jwt_providers: Annotated[list[Provider], NoDecode, BeforeValidator(_providers)] = []

    operator_keys: Annotated[Words, Field(repr=False)] = []

    webhook_url: SecretStr | None = None
    webhook_secret: SecretStr | None = None
    webhook_events: Words = list(DEFAULT_WEBHOOK_EVENTS)
    webhook_backlog: Count = 100_000

    @property
    def providers(self) -> list[Provider]:
        """Every trusted provider. The one from PIGGERY_JWT_ISSUER and its two companions comes first."""
        if not self.jwt_issuer:
            return self.jwt_providers
        single = Provider(issuers=[self.jwt_issuer], audiences=self.jwt_audience, jwksUrl=self.jwt_jwks_url)
        return [single, *self.jwt_providers]

    @property
    def webhook_secrets(self) -> list[str]:
        """The secrets that sign webhooks. There are two while a new one replaces an old one."""
        return _words(self.webhook_secret.get_secret_value()) if self.webhook_secret else []

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, networks: list[str]) -> list[str]:
        parsed = [ip_network(network, strict=False) for network in networks if network.lower() != "none"]
        # A server that listens on :: sees an IPv4 proxy under an IPv6 address, such as ::ffff:10.0.0.1.
        mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in parsed if n.version == 4]
        return [*map(str, parsed), *mapped]

    @field_validator("cors_origins")
    @classmethod
    def _origins(cls, origins: list[str]) -> list[str]:
        if not all(origin == "*" or "://" in origin for origin in origins):
            raise ValueError("write each origin with its scheme, as in https://app.example")
        return [origin.rstrip("/").lower() for origin in origins]

    @field_validator("webhook_url")
    @classmethod
    def _url(cls, url: SecretStr | None) -> SecretStr | None:
        try:
            return url and SecretStr(str(HttpUrl(url.get_secret_value())))
        except ValueError:
            raise ValueError("it must be a URL that starts with http:// or https://") from None

    @field_validator("webhook_secret")
    @classmethod
    def _secrets(cls, listed: SecretStr | None) -> SecretStr | None:
        if listed:
            secrets = _words(listed.get_secret_value())
            if not (secrets and all(map(_is_webhook_secret, secrets))):
                raise ValueError("it must be whsec_ and then base64, as from `openssl rand -base64 32`")
            if len(secrets) > 2:
                raise ValueError("list one secret, or two while one replaces the other")
        return listed

    @field_validator("webhook_events")
    @classmethod
    def _events(cls, events: list[str]) -> list[str]:
        if unknown := [event for event in events if event not in WEBHOOK_EVENTS]:
            raise ValueError(f"{unknown[0]} is not one of {', '.join(WEBHOOK_EVENTS)}")
        return events

    @field_validator("operator_keys")
    @classmethod
    def _keys(cls, keys: list[str]) -> list[str]:
        if any(len(key) < SHORTEST_OPERATOR_KEY or not (key.isascii() and key.isprintable()) for key in keys):
            raise ValueError(
                f"each key needs {SHORTEST_OPERATOR_KEY} or more ASCII characters; try `openssl rand -hex 32`"
            )
        return keys

    @model_validator(mode="after")
    def _test_mode(self) -> Self:
        """Test mode lets anybody in, and its reset empties Redis. So it must never reach real data."""
        if self.test_mode:
            for name in sorted({"redis_url", "database_url", "data_dir"} & self.model_fields_set):
                flag, variable = f"--{name.replace('_', '-')}", f"PIGGERY_{name.upper()}"
                raise ValueError(f"Test mode has stores of its own, so it takes no {flag} or {variable}")
            if self.workers > 1:
                raise ValueError("Test mode runs in one process, so --workers or PIGGERY_WORKERS must be 1")
            self.rate_limit = False
        return self

    @model_validator(mode="after")
    def _whole_groups(self) -> Self:
        for group in (("jwt_issuer", "jwt_audience", "jwt_jwks_url"), ("webhook_url", "webhook_secret")):
            if len({bool(getattr(self, name)) for name in group}) > 1:
                raise ValueError("set all or none of " + ", ".join(f"PIGGERY_{n.upper()}" for n in group))
        return self


def _is_webhook_secret(secret: str) -> bool:
    key = secret.removeprefix("whsec_").rstrip("=")
    try:
        return bool(base64.b64decode(key + "=" * (-len(key) % 4), validate=True))
    except ValueError:
        return False


def load_settings(flags: dict[str, Any]) -> Settings:
    """A command's flags beat the environment. A refusal names the flag or the variable."""
    try:
        return Settings(**flags)
    except ValidationError as error:
        place, what = _first_fault(error)
        names = [f"--{n.replace('_', '-')}" if n in flags else f"PIGGERY_{n.upper()}" for n in place[:1]]
        raise StartupError(": ".join([*names, what]) + ".") from None


def _first_fault(error: ValidationError) -> tuple[list[str], str]:
    fault = error.errors()[0]
    return list(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")


def unknown_variables() -> list[str]:
    """The PIGGERY_ variables that are not settings. They get a warning, since a typo would go unnoticed."""
    known = {f"PIGGERY_{name.upper()}" for name in Settings.model_fields}
    return sorted(name for name in os.environ if name.startswith("PIGGERY_") and name.upper() not in known)
