from hypothesis import given
from hypothesis import strategies as st

from arbitre_kb.index.lines import Lines

WORDS = st.text("abé", max_size=4)


@given(st.lists(WORDS, max_size=60), st.integers(1, 5), WORDS)
def test_lines_in_blocks_read_as_a_sorted_list(words, copies, sought):
    listed = sorted(words * copies)
    lines = Lines(Lines.of(listed).encode())
    assert list(lines) == [lines[place] for place in range(len(listed))] == listed
    assert list(lines.equal_to(sought)) == [place for place, line in enumerate(listed) if line == sought]
    assert [listed[place] for place in lines.starting_with(sought)] == [
        line for line in listed if line.startswith(sought)
    ]


@given(st.lists(st.tuples(st.text("12 ", max_size=3), WORDS), max_size=100), st.text("12 ", max_size=3))
def test_rows_are_found_by_their_whole_first_field(rows, first):
    lines = Lines.of(sorted(map("\t".join, rows)))
    assert lines.rows(first) == sorted([other] for key, other in rows if key == first)
