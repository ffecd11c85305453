import json

import pytest
import torch
from safetensors.torch import save_file

from comfyui_loupe.core.imaging.color import to_lab
from comfyui_loupe.core.imaging.coordinates import Size
from comfyui_loupe.core.models.aesthetic import HEAD, Aesthetic
from comfyui_loupe.core.models.pickscore import PickScore
from comfyui_loupe.core.picture import Picture
from comfyui_loupe.core.picture.pil import from_pil
from comfyui_loupe.core.picture.version import Version
from comfyui_loupe.core.search import expectation, ranker
from comfyui_loupe.core.search.blend import lost_identity
from comfyui_loupe.core.search.dials import as_steps, develop
from comfyui_loupe.core.search.priors import priors
from comfyui_loupe.core.search.ranker import ranker_gain
from comfyui_loupe.core.tools.tone_edit import ToneEdit

TINY = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
}
VISION = TINY | {"image_size": 28, "patch_size": 14, "projection_dim": 8}


@pytest.fixture(scope="module")
def rgb(astronaut):
    return from_pil(astronaut).rgb


def test_the_fitted_dials_are_the_tone_tools(rgb):
    dials, pixels = torch.tensor([0.2, -0.1, 0.03, 0.95, 0.3, 0.3, -0.2]), rgb[:, ::8, ::8]
    edited = pixels
    for step in as_steps(dials).values():
        edited = step.map(edited)
    assert (develop(pixels[None], dials[None])[0] - to_lab(edited)).norm(dim=0).mean() < 1


def version_of(rgb):
    return Version.of(Picture(rgb))


def test_the_ranker_prefers_a_photo_to_its_spoiled_and_overdone_versions(rgb):
    flat = version_of(0.1 + 0.5 * rgb)
    restored = flat.edited(ToneEdit(black=0.1, white=0.6))
    half = flat.edited(ToneEdit(black=0.05, white=0.8))
    overdone = [restored.edited(ToneEdit(**{dial: 1.5})) for dial in ("saturation", "midtones")]
    gains = [ranker_gain(flat, one) for one in (restored, half, *overdone)]
    assert gains[0] > max(gains[1:]) + 2
    assert gains[1] > 0 == ranker_gain(flat, flat)


@pytest.mark.parametrize("dial", ["saturation", "contrast", "temperature", "tint", "midtones"])
@pytest.mark.parametrize("sign", [1, -1])
def test_repeating_a_move_cannot_run_away_with_the_ranker(rgb, dial, sign):
    source = version = version_of(rgb)
    for _ in range(8):
        version = version.edited(ToneEdit(**{dial: 0.4 * sign}))
    assert ranker_gain(source, version) < -3


def test_the_rankers_bounds_hold_whatever_it_estimates():
    random = torch.Generator().manual_seed(0)
    source, edited, *good = 50 * torch.rand(4, 64, 3, 1, 2, generator=random)
    seen = ranker.Estimate(torch.stack(good), torch.ones(2, 64, 1, 1), torch.zeros(2, 64))
    gains = ranker.gains(seen, source, edited)
    assert gains.max() > 10
    assert (gains <= (edited - source).norm(dim=1).mean((1, 2))).all()
    assert (ranker.gains(seen, source, source + 10 * (edited - source)) < 0).all()


def test_the_expected_colors_follow_what_is_shown_and_not_its_faults(rgb, rocket):
    def expected(pixels):
        features = expectation.patch_features(Picture(pixels).resized(Size(160, 160)))
        return expectation.expected_map(priors("expectation"), features).mean(0)[..., :3]

    spoiled = ToneEdit(temperature=0.5, saturation=-0.4).map(0.1 + 0.5 * rgb**1.6)
    own, same, other = map(expected, (rgb, spoiled, from_pil(rocket).rgb))
    assert (same - own).abs().mean() < 0.3 * (other - own).abs().mean()


def test_identity_is_lost_by_new_structure_and_not_by_new_tones(rgb):
    source = version_of(rgb)
    assert lost_identity(source, source.edited(ToneEdit(midtones=0.3))) == 0
    assert lost_identity(source, version_of(rgb.flip(2))) > 5


def test_pickscore_agrees_with_clips_own_logits(rgb, tmp_path):
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import CLIPConfig, CLIPModel

    from comfyui_loupe.core.models.inputs import clip_pixels

    text = TINY | {"vocab_size": 4, "bos_token_id": 0, "eos_token_id": 2, "pad_token_id": 1}
    net = CLIPModel(CLIPConfig(text_config=text, vision_config=VISION, projection_dim=8)).eval()
    net.save_pretrained(tmp_path)
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "a": 1, "cat": 3}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    images = [rgb, rgb[:, :100] / 2]
    own = net(input_ids=torch.tensor([[1, 3]]), pixel_values=clip_pixels(images, 28))
    assert torch.allclose(
        PickScore(tmp_path).logits(images, "a cat"), own.logits_per_text[0], atol=1e-4
    )


def test_the_aesthetic_head_is_read_from_the_published_layout(rgb, tmp_path):
    from transformers import CLIPVisionConfig, CLIPVisionModelWithProjection

    weights = CLIPVisionModelWithProjection(CLIPVisionConfig(**VISION)).state_dict()
    for place, (before, after) in zip(HEAD, [(8, 6), (6, 5), (5, 4), (4, 3), (3, 1)], strict=True):
        weights[f"layers.{place}.weight"] = torch.ones(after, before)
        weights[f"layers.{place}.bias"] = torch.zeros(after)
    save_file(weights, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_text(json.dumps(VISION))
    first, second = Aesthetic(tmp_path).rate([rgb, rgb / 3]).tolist()
    assert first != second
