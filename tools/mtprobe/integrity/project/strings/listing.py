"""A project's list of work, with all that a translator needs to do it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from mtprobe.caller import current_caller
from mtprobe.integrity.project.checking.changes import Changes, changes_in, counterparts
from mtprobe.integrity.project.checking.checkers import Checkers
from mtprobe.integrity.project.checking.examined import Examined
from mtprobe.integrity.project.checking.scan import scan
from mtprobe.integrity.project.discovery.omissions import unread_notes
from mtprobe.integrity.project.discovery.project import Project
from mtprobe.integrity.project.gate.coverage import silenced_gaps
from mtprobe.integrity.project.places import counted, encodable
from mtprobe.integrity.project.result import Unread
from mtprobe.integrity.project.strings.habits import Voice, by_voice, learn_habits, voice_of
from mtprobe.integrity.project.strings.result import Habit, ListedString, Status, StringList
from mtprobe.integrity.project.strings.work import Work
from mtprobe_validators.project.habits.habits import Habits
from mtprobe_validators.project.habits.usage import prose_of


class Listing:
    def __init__(self, project: Project, checkers: Checkers, since: str | None) -> None:
        self._project, self._checkers, self._since = project, checkers, since
        # First, so that a wrong revision is refused before any work.
        earlier = project.at(since) if since else None
        self._examined = scan(project, checkers, [*project.translations, *project.absent])
        self._changes: dict[Examined, Changes] | None = None
        self._old_work: dict[Examined, set[object]] = {}
        self._preexisting = 0
        if earlier:
            self._compare_with(earlier)

    def result(self, status: Status | None, offset: int) -> StringList:
        # What was changed needs no work, so it comes last.
        work = sorted(
            self._work(), key=lambda pair: (pair[1].status == "changed", pair[1].language, pair[1].file)
        )
        counts = defaultdict[str, Counter[Status]](Counter)
        for _, string in work:
            counts[string.language][string.status] += 1
        listed = [pair for pair in work if status in (None, pair[1].status)][offset:]
        habits = self._advise(listed)
        project = self._project
        unread = project.unread | {
            each.translation.path: each.obstacle for each in self._examined if each.obstacle
        }
        return StringList(
            counts={lang: dict(counts[lang]) for lang in sorted(counts)},
            preexisting=self._preexisting,
            unread=[Unread(file=project.name_of(file), reason=reason) for file, reason in unread.items()],
            root=encodable(str(project.root)),
            notes=[*project.notes, *unread_notes(unread, project.root), *self._notes()],
            habits=habits,
            strings=[string for _, string in listed],
        )

    def _compare_with(self, earlier: Project) -> None:
        then = scan(earlier, self._checkers, [*earlier.translations, *earlier.absent])
        pairs = counterparts(self._examined, then)
        self._changes = {each: changes_in(each, pairs.get(each)) for each in self._examined}
        absent = {(old.file, old.translation.lang): old for old in then if not old.translation.exists}
        work = Work(earlier, self._checkers, then)
        for each in self._examined:
            current_caller().on_progress(0, 0)
            if old := pairs.get(each) or absent.get((each.file, each.translation.lang)):
                self._old_work[each] = set(map(_identity, work.in_file(old, Changes())))

    def _work(self) -> Iterator[tuple[Examined, ListedString]]:
        work = Work(self._project, self._checkers, self._examined)
        self._preexisting = 0
        for each in self._examined:
            current_caller().on_progress(0, 0)
            for string in work.in_file(each, self._changes[each] if self._changes else Changes()):
                if _identity(string) in self._old_work.get(each, ()):
                    self._preexisting += 1
                else:
                    yield each, string

    def _advise(self, listed: list[tuple[Examined, ListedString]]) -> dict[str, Habit]:
        """Give each string its glossary terms and its precedent, and gather the habits that concern them."""
        files, learnt, told = by_voice(self._examined), dict[Voice, Habits](), dict[str, Habit]()
        # Where a language has both, `habits` gives the strings' form of address and not the documents'.
        for examined, string in sorted(listed, key=lambda pair: voice_of(pair[0])):
            voice = voice_of(examined)
            habits = learnt.get(voice)
            if habits is None:
                learnt = {voice: (habits := learn_habits(files[voice], self._changes))}
            if voice.lang not in told:
                counts = dict(habits.address_counts.most_common())
                told[voice.lang] = Habit(address=habits.usual_address(), address_counts=counts, terms={})
            source = "\n".join((string.source_forms or {}).values()) or string.source
            terms = habits.usual_terms(prose_of(source))
            glossary = self._checkers.of(examined.translation).context.glossary
            if glossary and (entries := glossary.relevant(source)):
                string.glossary = entries
                # The glossary has the last word.
                terms = {term: each for term, each in terms.items() if not glossary.relevant(term)}
            told[voice.lang].terms |= {term: encodable(each) for term, each in terms.items()}
            string.terms = tuple(terms)
            precedent = habits.precedent(source)
            if precedent and not string.source_forms and precedent != string.translation:
                string.precedent = encodable(precedent)
        return told

    def _notes(self) -> Iterator[str]:
        yield from silenced_gaps(self._examined, self._project)
        if self._preexisting:
            left_out = counted(self._preexisting, "string")
            yield f"Not listed: {left_out} that already needed work at {self._since}. Omit since for all."


def _identity(string: ListedString) -> object:
    return string.key, string.status, string.source, string.translation
