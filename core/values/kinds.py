"""Every kind of edit, declared once: its traits, route, caption, checks and variants."""

from .canvas import changes_shape
from .kind import Kind, Variant
from .looks import GRADES
from .task import Control, Route, Task

EDITOR = "editor"

# Routes that several kinds share.
_PAINT = Route((EDITOR,), "This needs new content, which only a general editor can paint.")
_CURVE = Route(("tone", EDITOR), "A tone curve does this exactly and moves nothing.")
_RECOLOR = Route(("recolor", EDITOR), "Recoloring keeps texture; a new material needs an editor.")
_TYPESET = Route(("text", EDITOR), "Typesetting spells right; an editor blends in better.")
_PASTE = Route(("move", EDITOR), "Cutting and pasting keeps the thing itself exactly.")
_EXACT = Route(("geometry",), "This is exact arithmetic, which editors get wrong.")
_WIDEN = Route(("outpainter", EDITOR, "frame"), "The original stays; only the margin is filled.")
_NATIVE = Route(("detail",), "This is measured at native resolution, which editors do not keep.")

# Checks that several kinds share.
_FINISH = ("enough", "not_overdone")
_TONE = (
    "changed", "outside", "even", "clipping", "keeps_detail", "keeps_content", *_FINISH,
)  # fmt: skip
_COLOR = (*_TONE, "keeps_lightness", "keeps_contrast")
_DETAIL = ("changed", "outside", "keeps_lightness", "keeps_color")
_BLUR = ("blur", *_DETAIL)
_SHARPEN = ("sharpen", "halos", *_DETAIL, "keeps_content")
_MOVED = ("same_pixels", "keeps_detail", "keeps_content")
_PART = ("within_source", "holds_target", *_MOVED)
_WIDER = ("wider", "margin_filled", "intact", *_MOVED)
_TEXT = ("changed", "surroundings", "local", "other_text")
_PAINTED = ("changed", "surroundings", "color_reached", "follows_outline")
_OBJECT = ("changed", "surroundings", "redrawn", "meaning")
_MOOD = ("changed", "outside", "layout", "look", "meaning")
_LOOK = ("changed", "outside", "layout", "look", "redrawn", "meaning")


def _is_reversed(task: Task) -> bool:
    return task.params.direction == -1


def _asks_only_for_light(task: Task, *, hour: bool) -> bool:
    """Measurements can verify such a request with no model."""
    lighting = task.params.lighting
    return lighting is not None and lighting.is_plain and bool(lighting.hour) == hour


_OF_OBJECT = Variant(
    "one object",
    lambda task: task.target is not None,
    {
        "route": _PASTE,
        "checks": ("changed", "local", "posed", "pasted"),
        "frame": "kept",
        "moves_object": True,
        "with_carried_items": True,
    },
)
_TONED_AS_LOOK = Variant(
    "look", lambda task: bool(task.params.look) and task.params.control is None, {"checks": _LOOK}
)
_NAMED_GRADE = Variant(  # a drawn look, such as a cartoon, still races the editor
    "named grade",
    lambda task: task.params.look_name in GRADES and not _is_reversed(task),
    {"route": Route(("filters",), "A named grade is exact, so an editor could only do worse.")},
)
_PARTLY = ("changed", "outside", "clipping", "keeps_detail", "keeps_content")


def _for_controls(name: str, controls: tuple[Control | None, ...], *checks: str) -> Variant:
    return Variant(name, lambda task: task.params.control in controls, {"checks": checks})


def _graded(amount: str) -> Variant:
    """`amount` is the check of the dial, which measures the side that the filter covers."""
    return Variant(
        "graded filter",
        lambda task: task.params.graded_from is not None and task.params.control in _PLAIN_DIALS,
        {"checks": (amount, "graded", *_PARTLY)},
    )


_PLAIN_DIALS = (None, "exposure", "temperature", "cast", "vibrance", "highlights", "shadows")
_HUE_RANGE = _for_controls("hue range", ("hue_range",), "hue_range", *_PARTLY[1:])
_TONE_END = _for_controls(
    "end of the tones", ("blacks", "whites"), "tone_end", *_PARTLY[1:], "enough"
)
_TONE_MAP = _for_controls(
    "tone mapping", ("tone_map",), "tone_mapped", *_PARTLY, "keeps_hue", *_FINISH
)
_BY_A_THING = Variant(  # which may be lifted toward white, too
    "neutral thing",
    lambda task: task.params.control == "balance" and bool(task.params.content),
    {"checks": ("cast", "neutral", "changed", "outside", "clipping", "keeps_content", *_FINISH)},
)
_HAZE = Variant(
    "less haze",
    lambda task: task.params.control == "haze" and not (_is_reversed(task) or task.params.amount),
    {"checks": ("dehazed", *_PARTLY, "keeps_hue", *_FINISH)},
)
_CLARITY = _for_controls("clarity", ("clarity",), "clarity", *_PARTLY, "keeps_color")
_HIDDEN = Variant(  # so strong a blur need not keep the thing's tones
    "privacy blur", lambda task: task.params.target_type == "private", {"checks": _BLUR[:3]}
)
_ON_PICTURE = Variant(
    "given backdrop",
    lambda task: task.params.fill == "picture",
    {
        "route": Route(("background",), "Only this tool is given the backdrop."),
        "checks": ("changed", "surroundings", "subject_kept"),
    },
)
_STAGED = Variant(
    "product shot",
    lambda task: bool(task.params.centered),
    {"checks": ("changed", "staged", "meaning"), "moves_subject": True},
)
_SPECIFIED = Variant(
    "product shot to a specification",
    lambda task: task.params.shot is not None,
    {
        "route": Route(("background",), "A specification is exact, which editors are not."),
        "checks": ("shot_size", "shot_placed", "shot_ground"),
        "moves_subject": True,
    },
)
_OF_A_FACE = Variant(
    "correction of a face",
    lambda task: task.params.skin_fix not in (None, "blemishes", "smoothing"),
    {
        "route": Route(("retouch",), "A local correction keeps the face exactly who it is."),
        "checks": ("face_corrected", "on_the_face"),
    },
)
_FITTED = Variant(
    "another shape",
    changes_shape,
    {"frame": "widened", "region": "focus", "checks": ("resize", *_PART, "subject_in_frame")},
)
_LEVELED = Variant(
    "leveled",
    lambda task: task.params.control == "level" and task.target is None,
    {"checks": ("rotate", *_MOVED, "subject_in_frame")},
)
_ROUND = Variant(
    "in a circle",
    lambda task: bool(task.params.circular),
    {"checks": ("crop", "is_round", "holds_target", "subject_in_frame")},
)
_OF_MARKS = Variant(
    "marks on a thing",
    lambda task: task.params.marks is not None,
    {"checks": ("marks_gone", "outside", "unmeasured")},
)
_RELIT = Variant(
    "added light",
    lambda task: _asks_only_for_light(task, hour=False),
    {"checks": ("changed", "light_confined", "layout", "relit")},
)
_REGRADED = Variant(
    "hour",
    lambda task: _asks_only_for_light(task, hour=True),
    {"checks": ("changed", "outside", "layout", "hour", "hour_seen")},
)

# fmt: off
_DECLARED = (
    Kind("add_text", "content", "focus", _TYPESET,
         (*_TEXT, "text_reads", "text_place", "text_color", "text_clear", "text_legible"),
         'the text "{text}"', on_text=True),
    Kind("remove_text", "content", "focus", _TYPESET,
         (*_TEXT, "text_gone", "erased_cleanly"), "written text", on_text=True, removes=True),
    Kind("replace_text", "content", "focus", _TYPESET,
         (*_TEXT, "text_reads", "text_gone"), 'the text "{new_text}"', on_text=True),
    Kind("text_style", "content", "focus", _TYPESET,
         (*_TEXT, "text_reads", "text_color", "text_look"), on_text=True),
    Kind("add_logo", "content", "unused",
         Route(("logo",), "A logo must stay exact, and editors redraw it."), ("logo_placed",),
         basic_checks=()),
    Kind("add_object", "content", "unused", _PAINT,
         ("changed", "surroundings", "local", "redrawn", "meaning", "detected"),
         "a photo of {content}", adds_object=True),
    Kind("remove_object", "content", "needed",
         Route(("remover", "remove", EDITOR), "A fill touches nothing but the hole."),
         ("changed", "surroundings", "gone", "blends_in", "fill_believable", "meaning", "detected"),
         "a photo of {target}", removes=True, fills_hole=True, with_carried_items=True),
    Kind("replace_object", "content", "needed", _PAINT,
         (*_OBJECT, "detected"), "a photo of {content}", adds_object=True, fills_hole=True),
    Kind("move_object", "content", "needed", _PASTE,
         ("changed", "local", "moved", "pasted"), moves_object=True, with_carried_items=True),
    Kind("resize_object", "content", "needed", _PASTE,
         ("changed", "local", "resized", "pasted"), moves_object=True,
         with_carried_items=True),
    Kind("object_appearance", "content", "needed", _RECOLOR,
         (*_PAINTED, "texture_kept", "painted_evenly", "redrawn", "meaning"),
         "a photo of {content} {target}",
         repaints_surface=True, is_blendable=True),

    Kind("line_art", "style", "optional",
         Route(("filters", EDITOR), "A filter traces the edges that are really there."),
         ("changed", "outside", "layout", "look"), softens=True, variants=(_NAMED_GRADE,)),
    Kind("style", "style", "optional",
         Route(("filters", "transfer", EDITOR),
               "A filter or a reference serves some looks; others need paint."),
         _LOOK, "a picture in {look} style", softens=True, variants=(_NAMED_GRADE,)),
    Kind("blur", "style", "optional",
         Route(("blur", "filters", EDITOR), "A masked blur leaves the rest sharp."),
         _BLUR, softens=True,
         variants=(Variant("less blur", _is_reversed, {"checks": _SHARPEN}), _NAMED_GRADE,
                   _HIDDEN)),
    Kind("color_mode", "style", "optional",
         Route(("filters", EDITOR), "A filter can take color away, but not invent it."),
         _LOOK, is_color_grade=True, variants=(_NAMED_GRADE,)),

    Kind("replace_background", "scene", "needed",
         Route(("background", EDITOR), "A cut-out keeps the subject exactly."),
         (*_OBJECT, "backdrop", "color_reached", "subject_kept"),
         "a photo with {content} in the background", on_background=True, with_carried_items=True,
         variants=(_ON_PICTURE, _STAGED, _SPECIFIED)),
    Kind("background_appearance", "scene", "needed", _RECOLOR,
         (*_PAINTED, "meaning"), "a photo with a {content} background",
         on_background=True, repaints_surface=True, is_blendable=True),
    Kind("time_of_day", "scene", "optional",
         Route(("light", EDITOR), "A grade keeps the scene; an editor can light lamps."),
         ("hour", *_MOOD), "a photo taken at {look}", relights=True, is_blendable=True,
         variants=(_RELIT, _REGRADED)),
    # Its `control` says how: cast is bluer, exposure deeper, clarity more dramatic, none replaced.
    Kind("sky", "scene", "needed", Route(("sky", EDITOR), "A grade keeps the real clouds."),
         ("sky_graded", "sky_hue", "clouds_kept", "old_sky_gone", "outside", *_FINISH),
         is_blendable=True,
         variants=(_for_controls("new sky", (None,), "sky_replaced", "old_sky_gone"),)),
    Kind("season", "scene", "optional", _PAINT, _MOOD, "a photo taken in {look}"),

    Kind("color_tone", "photometric", "optional",
         Route(("tone", "filters", "transfer", EDITOR), "A grade shifts color alone."),
         ("cast", "neutral", *_COLOR), is_tone_dial=True, is_color_grade=True,
         variants=(_TONED_AS_LOOK, _NAMED_GRADE, _graded("cast"), _HUE_RANGE, _BY_A_THING)),
    Kind("lighting", "photometric", "optional",
         Route(("light", "filters", EDITOR), "Added light keeps every detail."),
         _MOOD, "a photo with {look}", relights=True,
         variants=(_RELIT, _REGRADED, _NAMED_GRADE)),
    Kind("saturation", "photometric", "optional", _CURVE,
         ("saturation", *_COLOR, "keeps_hue"), is_tone_dial=True,
         variants=(_graded("saturation"), _HUE_RANGE)),
    Kind("brightness", "photometric", "optional", _CURVE,
         ("brightness", *_TONE, "keeps_chroma", "keeps_hue"), is_tone_dial=True,
         variants=(_graded("brightness"), _HUE_RANGE, _TONE_END, _TONE_MAP)),
    Kind("contrast", "photometric", "optional", _CURVE,
         ("contrast", *_TONE, "keeps_chroma", "keeps_hue"), is_tone_dial=True,
         variants=(_graded("contrast"), _CLARITY, _HAZE)),

    Kind("viewpoint", "geometry", "unused", _PAINT, ("changed", "redrawn", "meaning")),
    Kind("zoom_in", "geometry", "focus",
         Route(("upscaler", "frame"), "A crop and an enlargement invent nothing."),
         ("zoom_in", *_PART, "resolved"), frame="cropped"),
    Kind("zoom_out", "geometry", "unused", _WIDEN, _WIDER, frame="widened"),
    Kind("flip", "geometry", "focus", _EXACT,
         ("flip", *_MOVED), frame="turned", is_lossless=True, variants=(_OF_OBJECT,)),
    Kind("rotate", "geometry", "focus", _EXACT,
         ("rotate", *_MOVED), frame="turned", variants=(_OF_OBJECT, _LEVELED)),
    Kind("perspective", "geometry", "unused",
         Route(("perspective",), "A change of view is exact, and invents nothing."),
         ("upright", "subject_has_room"), basic_checks=("not_blank",), frame="turned"),
    Kind("extend_canvas", "geometry", "unused", _WIDEN, _WIDER, frame="widened"),
    Kind("crop", "geometry", "focus", _EXACT, ("crop", *_PART, "subject_in_frame"),
         frame="cropped", with_carried_items=True, variants=(_ROUND,)),
    Kind("resize", "geometry", "unused", _EXACT,
         ("resize", *_MOVED), frame="scaled", is_lossless=True, variants=(_FITTED,)),

    Kind("denoise", "enhancement", "optional", _NATIVE,
         ("denoise", *_DETAIL, "keeps_contrast"), is_fine_detail=True),
    Kind("sharpen", "enhancement", "optional", _NATIVE, _SHARPEN, is_fine_detail=True,
         variants=(Variant("less sharp", _is_reversed, {"checks": _BLUR}),)),
    Kind("retouch", "enhancement", "optional",
         Route(("retouch", EDITOR), "Healing keeps the skin's own texture."),
         ("skin_only", "outside", "keeps_lightness"), variants=(_OF_MARKS, _OF_A_FACE)),

    Kind("enhance", "open", "optional",
         Route(("search", EDITOR), "The search tries many edits, and keeps what helps."),
         ("changed", "outside", "layout", "clipping", *_FINISH, "unmeasured"), is_blendable=True),
    # The strict check registers an answer itself, and a shifted answer is still right.
    Kind("solve_puzzle", "open", "unused",
         Route(("solver", EDITOR), "A symbolic solver is exact; editors seldom are."),
         ("solved",), basic_checks=()),
    Kind("other", "open", "unused", _PAINT, ("changed", "outside", "redrawn", "meaning")),
)
# fmt: on

KINDS = {kind.name: kind for kind in _DECLARED}


def kind_of(task: Task) -> Kind:
    """The declaration that holds for this task, with its variants resolved."""
    return KINDS[task.kind].for_task(task)


def caption_of(task: Task) -> str | None:
    """The kind's caption for this task. None if it has none, or the task lacks a word for it."""
    # A record does not hold the reference, and the word itself describes no look.
    if (template := kind_of(task).caption) is None or task.params.look == "reference":
        return None
    words = {**vars(task.params), "target": task.target}
    try:
        return template.format_map({name: word for name, word in words.items() if word})
    except KeyError:
        return None if kind_of(task).removes else task.instruction
