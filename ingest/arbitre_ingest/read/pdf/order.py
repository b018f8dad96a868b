"""Reading order: a page is cut at its gutters and between its bands, until each part is one frame."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.frames import MAX_FRAMES, TITLE_SIZE_RATIO, Frame, heads, is_side_head
from arbitre_ingest.read.pdf.page import Box, overlap

Span = tuple[float, float]

_MAX_DEPTH = 24
_SLACK_POINTS = 1.5


def in_reading_order(frames: list[Frame], page: Box, body: Body) -> list[Frame]:
    if len(frames) > MAX_FRAMES:
        return sorted(frames, key=lambda frame: frame.order)
    banners = sorted(frame.box.top for frame in frames if _is_banner(frame, frames, page, body))
    sections: dict[int, list[Frame]] = defaultdict(list)
    for frame in frames:
        rank = bisect_right(banners, frame.box.top)
        sections[2 * rank - (frame.box.top in banners)].append(frame)
    return [frame for rank in sorted(sections) for frame in _with_labels(sections[rank])]


def _is_banner(frame: Frame, frames: list[Frame], page: Box, body: Body) -> bool:
    """A large title at the top or in the middle of a page, with nothing beside it, heads all columns."""
    box = frame.box
    centred = abs(box.left + box.right - page.left - page.right) < 0.06 * page.width
    if frame.label or len(frame.lines) > 2 or frame.size < TITLE_SIZE_RATIO * body.size:
        return False
    others = [other for other in frames if other is not frame and not other.label]
    if not centred:
        is_first = 2 * box.left < page.left + page.right and all(other.box.top > box.top for other in others)
        return is_first and all(other.size < 0.8 * frame.size for other in others)
    beside = any(other.box.top < box.bottom and other.box.bottom > box.top for other in others)
    off_centre = (other for other in others if overlap(other.box, box) < 0)
    return not beside and all(other.size < 0.96 * frame.size for other in off_centre)


def _with_labels(frames: list[Frame]) -> list[Frame]:
    """Labels would block the gutters, so each is set aside, then put after the frame above it."""
    units = _with_headings([frame for frame in frames if not frame.label])
    flow = [frame for unit in _ordered(list(units), 0) for frame in units[unit]]
    labels = [frame for frame in frames if frame.label]
    if not flow:
        return labels
    after: dict[Frame, list[Frame]] = defaultdict(list)
    for label in sorted(labels, key=lambda label: (round(label.box.top / 8), label.box.left)):
        after[min(flow, key=lambda frame: _distance(frame, label))].append(label)
    return [each for frame in flow for each in (frame, *after[frame])]


def _with_headings(frames: list[Frame]) -> dict[Frame, list[Frame]]:
    """No cut may part a heading from its text, so the two are ordered as one."""
    units = {frame: [frame] for frame in frames}
    for frame in sorted(frames, key=lambda frame: -frame.box.top):
        if len(frame.lines) > 2 or frame not in units:
            continue
        texts = [
            unit for unit in units if unit is not frame and (is_side_head(frame, unit) or heads(frame, unit))
        ]
        if len(texts) == 1 and (is_side_head(frame, text := texts[0]) or _fits_over(frame, text)):
            units[Frame.of(frame.lines + text.lines)] = units.pop(frame) + units.pop(text)
    return units


def _fits_over(frame: Frame, text: Frame) -> bool:
    return frame.size > text.size and frame.box.right < text.box.right + frame.size


def _distance(frame: Frame, label: Frame) -> float:
    aside = max(0, -overlap(frame.box, label.box))
    below = label.box.top - frame.box.bottom
    above = frame.box.top - label.box.bottom
    return (8 if below > 0 else 4) * aside + max(0, below) + (200 + above if above > 0 else 0)


def _ordered(frames: list[Frame], depth: int) -> list[Frame]:
    parts = _parts(frames) if len(frames) > 1 and depth < _MAX_DEPTH else []
    if len(parts) < 2:
        return sorted(frames, key=lambda frame: frame.order)
    return [frame for part in parts for frame in _ordered(part, depth + 1)]


def _parts(frames: list[Frame]) -> list[list[Frame]]:
    bands = _bands(frames)
    spans = _spans([_span(frame) for frame in frames])
    if len(spans) == 1:
        return _regions(bands)
    if all(len(band) == 1 for band in bands) and _written_downwards(bands):
        return bands
    gutter = spans[0][1]
    if len(groups := _column_groups(bands, gutter)) > 1:
        return groups
    return [[f for f in frames if _span(f)[0] <= gutter], [f for f in frames if _span(f)[0] > gutter]]


def _span(frame: Frame) -> Span:
    slack = min(_SLACK_POINTS, frame.box.width / 2)
    return frame.box.left + slack, frame.box.right - slack


def _spans(spans: list[Span]) -> list[Span]:
    """The widths that hold text. A gutter lies between each two."""
    merged: list[Span] = []
    for left, right in sorted(spans):
        if merged and left <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged


def _bands(frames: list[Frame]) -> list[list[Frame]]:
    bands: list[list[Frame]] = []
    bottom = 0.0
    for frame in sorted(frames, key=lambda frame: frame.box.top):
        if bands and frame.box.top < bottom - _SLACK_POINTS:
            bands[-1].append(frame)
            bottom = max(bottom, frame.box.bottom)
        else:
            bands.append([frame])
            bottom = frame.box.bottom
    return bands


def _regions(bands: list[list[Frame]]) -> list[list[Frame]]:
    """Join the bands that one gutter runs through: columns may happen to pause at the same height."""
    regions: list[list[Frame]] = []
    spans: list[list[Span]] = []
    for band in bands:
        regions.append(list(band))
        spans.append(_spans([_span(frame) for frame in band]))
        while len(regions) > 1 and len(shared := _spans(spans[-2] + spans[-1])) > 1:
            regions[-2:] = [regions[-2] + regions[-1]]
            spans[-2:] = [shared]
    return regions


def _written_downwards(bands: list[list[Frame]]) -> bool:
    return all(above[0].order < below[0].order for above, below in pairwise(bands))


def _column_groups(bands: list[list[Frame]], gutter: float) -> list[list[Frame]]:
    """Columns start afresh under a gap if the file has finished all that is above it, from left to right."""
    frames = sorted((frame for band in bands for frame in band), key=lambda frame: frame.order)
    interleaved = sum(one.lines[-1].order > other.order for one, other in pairwise(frames))
    if interleaved > len(frames) / 5:
        return []
    groups = []
    start = end = 0
    for rank, band in enumerate(bands, 1):
        end += len(band)
        group = frames[start:end]
        finished = {frame for band in bands[:rank] for frame in band} == set(frames[:end])
        on_right = [_span(frame)[0] > gutter for frame in group]
        in_order = finished and not (start and on_right[0]) and on_right == sorted(on_right)
        if rank == len(bands) or (in_order and (not on_right[-1] or _start_level(bands[rank:], gutter))):
            groups.append(group)
            start = end
    return groups


def _start_level(bands: list[list[Frame]], gutter: float) -> bool:
    """The right column starts level with the left one, or just under a heading there."""
    frames = [frame for band in bands for frame in band]
    left = next((frame for frame in frames if _span(frame)[0] <= gutter), None)
    right = next((frame for frame in frames if _span(frame)[0] > gutter), None)
    if left is None or right is None:
        return True
    return left.order < right.order and -1 < (right.box.top - left.box.top) / left.size < 4
