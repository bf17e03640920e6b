package weft.tests;

import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes a generated program drop garbage cycles as it goes. Their {@code dispose} changes and frees what the added
 * statements are using, and the program prints what it did before unless one ran at a wrong moment or went unseen.
 */
enum Litter {
    /** For a program with one task, in which every tally must be exact between any two statements. */
    ALONE("""
            class Note { str text; i64[] marks = [7]; }
            class Ledger { i64 debt; i64[] debts = [0]; Note note = new Note(); }
            class Litter {
                Litter me;
                i64 key;
                fn dispose(self) {
                    debt -= 1;
                    ledger.debt -= 1;
                    ledger.debts = [ledger.debts[0] - 1];
                    if (!tickets.remove(self.key)) print("a lost ticket");
                    stubs.pop();
                    ledger.note = new Note();
                    ledger.note.text = f"{self.key % 10}";
                }
            }
            i64 debt = 0;
            i64 keys = 0;
            var ledger = new Ledger();
            var tickets = new Map<i64, str>();
            var stubs = new List<i64>();
            ledger.note.text = f"{keys}";
            """, """
            if (keys < 300) {
                var litter = new Litter();
                litter.me = litter;
                litter.key = keys;
                ledger.debt += 1;
                var note = new Note();
                note.text = ledger.note.text + "";
                ledger.debts[0] += ledger.note.marks[0] - 6;
                tickets[keys] = note.text;
                stubs.push(keys);
                debt += ledger.note.text.len();
                keys += 1;
                litter = null;
                stubs = stubs.copy();
                stubs.push(-1);
                tickets[-keys] = f"{debt}";
                if (stubs.pop() != -1 || !tickets.remove(-keys)) print("a lost entry");
                for (var pass = 0; pass < stubs.len() % 3; pass++) {
                    ledger.debt += ledger.note.marks[0];
                    note.marks = [ledger.debt];
                    ledger.debt -= 7;
                }
            }
            if (ledger.debt != debt || ledger.debts[0] != debt || tickets.len() != debt || stubs.len() != debt) {
                print("a wrong tally");
            }
            """, """
            while (debt > 0) stubs = stubs.copy();
            if (ledger.debt != 0 || !tickets.is_empty() || !stubs.is_empty()) print("a wrong tally");
            ledger = null;
            """),

    /** For any program. The {@code dispose} needs the lock under which its garbage is made. */
    LOCKED("""
            class Litter {
                Litter me;
                i64 key;
                fn dispose(self) { if (!tickets.with((open) => open.remove(self.key))) print("a lost ticket"); }
            }
            var tickets = new Mutex(new Set<i64>());
            var keys = new Atomic<i64>(0);
            """, """
            if (keys.load() < 300) tickets.with((open) => {
                var litter = new Litter();
                litter.me = litter;
                litter.key = keys.add(1);
                open.add(litter.key);
            });
            """, """
            while (live() > 0) keys.add(new u8[1].len());
            if (!tickets.with((open) => open.is_empty())) print("a ticket is left");
            """);

    /** A line that ends by opening a block of statements. */
    private static final Pattern OPENS_BLOCK = Pattern.compile("(?!class |enum |.*(match \\([^{]*|select )\\{$).*\\{");

    private static final String LAST_CHECK = "print(live());\n";

    private final String prelude;
    private final String statement;
    private final String ending;

    Litter(String prelude, String statement, String ending) {
        this.prelude = prelude;
        this.statement = statement;
        this.ending = ending;
    }

    /** All the litter has gone by the program's end, or by its last statement if that prints {@code live()}. */
    String addTo(String program, long seed) {
        Random random = new Random(seed);
        String last = program.endsWith(LAST_CHECK) ? LAST_CHECK : "";
        String littered = program.substring(0, program.length() - last.length())
                .lines()
                .map(line -> OPENS_BLOCK.matcher(line).matches() && random.nextBoolean()
                        ? line + "\n" + statement
                        : line + "\n")
                .collect(Collectors.joining());
        return prelude + littered + ending + last;
    }
}
