import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop import AmrError, load_model
from amr_desktop.audio.synth import RATE
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.storage.files import bundled
from amr_desktop.storage.model_file import MAX_BYTES, checksum, encode_model, read_model, schema
from tests.rig import hall, pump, pump_model


@pytest.fixture(scope="module")
def content():
    return encode_model(pump_model())[0]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "m.json"

    def load(content):
        path.write_bytes(content)
        return load_model(path)

    return load


def test_a_saved_model_gives_the_same_results(load, content):
    loaded = load(content)
    assert loaded.inspect(pump(), RATE) == pump_model().inspect(pump(), RATE)
    assert loaded.classify(pump(), RATE) == pump_model().classify(pump(), RATE)
    assert encode_model(loaded)[0] == content


def test_the_published_schema_is_the_format(content):
    published = json.loads(bundled("models", "model.schema.json").read_bytes())
    assert published == schema(), "the format has changed: see docs/formats.md"
    jsonschema.validate(json.loads(content), published)


@pytest.mark.parametrize("name", ["demo-machines.json", "demo-pump.json"])
def test_the_demo_models_open(name):
    assert "background" in read_model(bundled("models", name))[0].recogniser.labels


def test_an_editor_may_save_it_again(load, content):
    text = json.dumps(json.loads(content), indent=1, sort_keys=True).replace("\n", "\r\n")
    assert encode_model(load(text.encode("utf-8-sig")))[0] == content


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content[: len(content) // 2], "truncated"),
        (lambda content: b"", "truncated"),
        (lambda content: content.replace(b'"skip_s":0.0', b'"skip_s":0.5'), "edited"),
        (lambda content: content.replace(b'"version":1', b'"version":2'), "newer"),
        (lambda content: b"[" * 100_000, "not valid JSON"),
        (lambda content: b"RIFF", "not valid JSON"),
        (lambda content: b"{}", "not an AMR Desktop model"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(load, content, damage, cause):
    with pytest.raises(AmrError, match=f'"m.json" .*{cause}'):
        load(damage(content))


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "m.json").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(AmrError, match="larger than the limit"):
        load_model(tmp_path / "m.json")


@given(st.randoms(), st.sampled_from([None, -1, 0, 1e300, 10**400, "x", [], [[1], []], {}, ...]))
def test_damage_behind_a_good_checksum_never_passes_the_hall(load, content, random, wrong):
    document = json.loads(content)
    parent, key = document, "model"
    while isinstance(parent[key], dict | list) and parent[key] and random.random() < 0.9:
        parent = parent[key]
        key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    parent[key] = wrong
    if wrong is ...:
        del parent[key]
    if wrong != 10**400:
        document["sha256"] = checksum(document.get("model"))
    try:
        model = load(json.dumps(document).encode())
        model.classify(pump(), RATE)
        verdict = model.inspect(hall(), RATE).verdict
    except AmrError:
        return
    assert verdict != Verdict.PASS
