"""The stored counts of forms: adds to them, subtracts from them, and looks them up by block."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import F, QuerySet, Sum

from entities.linking.forms import Form, block_of
from entities.linking.short_forms import Claim, claimed_forms
from entities.models import FormClaim, NameForm
from entities.readings import Evidence, Kind
from newsgroups.base.chunks import chunks
from newsgroups.base.rows import insert_rows, update_rows

VERSION = 3
"""Raise it when keys, claims or the linker's decisions change. The stored forms are then linked again."""


class Row(NamedTuple):
    pk: int
    entity: int | None
    mentions: int
    linked_with: int
    form: Form


def read_rows(rows: QuerySet[NameForm]) -> Iterator[Row]:
    for pk, entity, count, version, name, kind, evidence, listings, short_forms, *rest in rows.values_list(
        "pk", "entity", "count", "linked_with", *Form._fields
    ):
        symbols, shorter = (tuple(lines.split("\n")) if lines else () for lines in (listings, short_forms))
        yield Row(pk, entity, count, version, Form(name, Kind(kind), Evidence(evidence), symbols, shorter, *rest))


def rows_in(blocks: Iterable[str]) -> Iterator[Row]:
    for some in chunks(blocks):
        yield from read_rows(NameForm.objects.filter(block__in=some))


def blocks_of_entities(entity_ids: Iterable[int]) -> Iterator[str]:
    for some in chunks(entity_ids):
        yield from NameForm.objects.filter(entity__in=some).values_list("block", flat=True).distinct()


def claims_on(blocks: Iterable[str]) -> defaultdict[str, list[Claim]]:
    found = defaultdict(list)
    for some in chunks(blocks):
        claims = FormClaim.objects.filter(block__in=some).values_list("block", "key", "form__key", "form__type")
        for block, *claim in claims.annotate(total=Sum(F("uses") * F("form__count"))):
            found[block].append(Claim(*claim))
    return found


def count_forms(changes: Mapping[Form, int]) -> list[Row]:
    """Adds the changes, which may be negative, to the counts. Rows that fall to nothing are deleted, and returned."""
    left, counts, gone = {form: change for form, change in changes.items() if change}, {}, []
    for row in rows_in({form.block for form in left}):
        if change := left.pop(row.form, 0):
            if (count := row.mentions + change) > 0:
                counts[row.pk] = (count,)
            else:
                gone.append(row)
                left[row.form] = count  # A form has a second row while its mentions are linked to two entities.
    update_rows(NameForm, ["count"], counts)
    delete_forms(row.pk for row in gone)
    add_forms({form: count for form, count in left.items() if count > 0})
    return gone


def delete_forms(ids: Iterable[int]) -> None:
    for some in chunks(ids):
        NameForm.objects.filter(pk__in=some).only("pk").delete()


def add_forms(counts: Mapping[Form, int]) -> None:
    rows = [(*as_columns(form), count, form.key, form.block, 0, 0) for form, count in counts.items()]
    insert_rows(NameForm, [*Form._fields, "count", "key", "block", "indexed_with", "linked_with"], rows)
    while rows and index_forms():
        pass


def as_columns(form: Form) -> tuple[Any, ...]:
    lists = ("\n".join(form.listings), "\n".join(form.short_forms))
    return form.name, form.type.value, form.evidence.value, *lists, *form[-3:]


def index_forms(most: int = 10_000) -> int:
    """Gives keys and claims to forms that are new, or that an older linker indexed."""
    rows = list(read_rows(NameForm.objects.filter(indexed_with__lt=VERSION)[:most]))
    for some in chunks(row.pk for row in rows):
        FormClaim.objects.filter(form__in=some).delete()
    claims = [(row.pk, *claim) for row in rows for claim in claims_of(row.form)]
    insert_rows(FormClaim, ["form", "key", "block", "uses"], claims)
    keys = {row.pk: (row.form.key, row.form.block, VERSION) for row in rows}
    update_rows(NameForm, ["key", "block", "indexed_with"], keys)
    return len(rows)


def claims_of(form: Form) -> list[tuple[str, str, int]]:
    """The key, block and uses of each. A symbol or an identifier is a block of its own."""
    short = [(key, block_of(key), uses) for key, (_, uses) in claimed_forms(form).items()]
    return [*short, *((key, key, 1) for key in form.join_keys)]


def outdated_forms() -> QuerySet[NameForm]:
    return NameForm.objects.filter(linked_with__lt=VERSION)


def save_links(rows: Collection[Row], entity_of: Mapping[Form, int]) -> None:
    """Notes each form's entity, and leaves one row for each form."""
    by_form = defaultdict(list)
    for row in rows:
        by_form[row.form].append(row)
    changes, spare = {}, []
    for form, (first, *others) in by_form.items():
        if others or first.entity != entity_of[form] or first.linked_with != VERSION:
            changes[first.pk] = (entity_of[form], sum(row.mentions for row in by_form[form]), VERSION)
            spare += [row.pk for row in others]
    update_rows(NameForm, ["entity", "count", "linked_with"], changes)
    delete_forms(spare)
