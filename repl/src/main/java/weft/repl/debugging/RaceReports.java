package weft.repl.debugging;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.repl.text.Text;
import weft.runtime.Observer;
import weft.stdlib.debugging.Sites;

/** Reports each variable that has a race, once. */
final class RaceReports {
    static final int STATUS = 66;

    private final Observer observer;
    private final Sites sites;
    private final DebugRun.Reporter reporter;
    private final Set<String> reported = new HashSet<>();

    RaceReports(Observer observer, Sites sites, DebugRun.Reporter reporter) {
        this.observer = observer;
        this.sites = sites;
        this.reporter = reporter;
    }

    synchronized boolean any() {
        return !reported.isEmpty();
    }

    synchronized void reportNew() {
        for (Observer.Race race : observer.races()) {
            List<String> candidates = candidates(race);
            String subject = candidates.isEmpty() ? "a collection" : String.join(" or ", candidates);
            if (reported.add(subject)) {
                reporter.notice(
                        Text.printable("data race on " + subject + "\n" + side(race.earlier()) + side(race.later())));
            }
        }
    }

    /** The variables that the race may be on: those that both accesses name, or else the shorter list that is not empty. */
    private List<String> candidates(Observer.Race race) {
        List<String> later = subjects(race.later());
        List<String> earlier = subjects(race.earlier());
        List<String> common = later.stream().filter(earlier::contains).toList();
        if (!common.isEmpty()) {
            return common;
        }
        return later.isEmpty() || (!earlier.isEmpty() && earlier.size() < later.size()) ? earlier : later;
    }

    private List<String> subjects(Observer.Access access) {
        Sites.Place place = sites.at(access.site());
        return place == null ? List.of() : access.wrote() ? place.written() : place.read();
    }

    private String side(Observer.Access access) {
        Sites.Place place = sites.at(access.site());
        Sites.Place start = sites.at(access.startedAt());
        String task = start == null ? "the main code" : "task " + access.task();
        return "  " + task + (access.wrote() ? " writes" : " reads")
                + (place == null ? "" : " at " + place.where() + ": " + place.sourceLine()) + "\n"
                + (start == null ? "" : "    it was started at " + start.where() + ": " + start.sourceLine() + "\n");
    }
}
