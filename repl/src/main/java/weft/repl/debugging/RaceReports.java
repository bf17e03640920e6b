package weft.repl.debugging;

import java.util.HashSet;
import java.util.Set;
import weft.repl.text.Text;
import weft.runtime.Observer;
import weft.stdlib.debugging.Sites;

/** Tells of each variable that has a race, once. */
final class RaceReports {
    static final int STATUS = 66;

    private final Observer observer;
    private final Sites sites;
    private final Investigation.Findings findings;
    private final Set<String> reported = new HashSet<>();

    RaceReports(Observer observer, Sites sites, Investigation.Findings findings) {
        this.observer = observer;
        this.sites = sites;
        this.findings = findings;
    }

    synchronized boolean any() {
        return !reported.isEmpty();
    }

    synchronized void reportNew() {
        for (Observer.Race race : observer.races()) {
            Sites.Place place = sites.at(race.later().site());
            String subject = place == null || place.subject().isEmpty() ? "a collection" : place.subject();
            if (reported.add(subject)) {
                findings.notice(
                        Text.printable("data race on " + subject + "\n" + side(race.earlier()) + side(race.later())));
            }
        }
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
