"""The TLS options that docs/redis.md gives for managed Redis."""

import ssl
import subprocess

import pytest

from piggery_service.common.refusals import Unavailable
from piggery_service.storage.keys import key
from tests.harness.processes import RedisServer, free_port
from tests.harness.stores import with_client


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A certificate that has only a name and no IP address, from a sloppy authority."""
    folder = tmp_path_factory.mktemp("tls")
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    # The authority's certificate lacks the key usage that strict checking asks for.
    for flags in (
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        "-subj /CN=farm -keyout redis.key -out redis.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=DNS:farm.example -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{new} {flags}".split(), cwd=folder, check=True, capture_output=True)
    return folder


def tls_flags(folder, port):
    flags = ["--tls-port", str(port), "--tls-ca-cert-file", folder / "ca.pem"]
    return [*flags, "--tls-cert-file", folder / "redis.pem", "--tls-key-file", folder / "redis.key"]


@pytest.fixture(scope="module")
def url(folder):
    with RedisServer(folder, *tls_flags(folder, port := free_port()), "--tls-auth-clients", "no"):
        yield f"rediss://127.0.0.1:{port}?ssl_ca_certs={folder / 'ca.pem'}"


def connects(url):
    try:
        return with_client(url, lambda client: client.call("EXISTS", key("test", "one"))) == 0
    except Unavailable:
        return False


LENIENT = "ssl_exclude_verify_flags=VERIFY_X509_STRICT"


def test_a_node_known_by_its_address_is_checked_against_the_given_name(url):
    assert not connects(f"{url}&{LENIENT}")
    assert not connects(f"{url}&{LENIENT}&ssl_server_hostname=barn.example")
    assert connects(f"{url}&{LENIENT}&ssl_server_hostname=farm.example")
    assert connects(f"{url}&{LENIENT}&ssl_check_hostname=false")


def test_strict_checking_can_be_turned_off_for_a_private_authority(url):
    url += "&ssl_server_hostname=farm.example"
    # Python checks strictly from 3.13 on. An older one is told to.
    if not ssl.create_default_context().verify_flags & ssl.VERIFY_X509_STRICT:
        url += "&ssl_include_verify_flags=VERIFY_X509_STRICT"
    assert not connects(url)
    assert connects(f"{url}&{LENIENT}")


def all_options(folder):
    files = {"ssl_ca_certs": "ca.pem", "ssl_certfile": "redis.pem", "ssl_keyfile": "redis.key"}
    named = [f"{option}={folder / file}" for option, file in files.items()]
    return "&".join([*named, LENIENT, "ssl_server_hostname=farm.example"])


def test_sentinel_and_its_primary_get_every_option(stack, tmp_path, folder):
    primary, sentinel = free_port(), free_port()
    (config := tmp_path / "sentinel.conf").write_text(f"sentinel monitor farm 127.0.0.1 {primary} 1\n")
    stack.enter_context(RedisServer(tmp_path, *tls_flags(folder, primary)))
    stack.enter_context(RedisServer(tmp_path, "--sentinel", *tls_flags(folder, sentinel), config=config))
    assert connects(f"rediss+sentinel://127.0.0.1:{sentinel}/farm?{all_options(folder)}")


def test_the_nodes_of_a_cluster_get_every_option(stack, tmp_path, folder):
    flags = ["--cluster-enabled", "yes", "--tls-cluster", "yes", "--cluster-port", str(free_port())]
    # A new Cluster counts as down for 2 seconds, which only a write has to wait for.
    flags += ["--cluster-allow-reads-when-down", "yes"]
    node = stack.enter_context(RedisServer(tmp_path, *flags, *tls_flags(folder, port := free_port())))
    node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
    assert connects(f"rediss://127.0.0.1:{port}?{all_options(folder)}")
