package weft.tests.concurrent;

import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;

/** A program that nests {@link Pattern}s at random, and all that it prints. */
public record ConcurrentProgram(String text, String output) {
    private record Job(String name, LongUnaryOperator value) {}

    private static final int JOBS = 3;
    private static final int DEPTH = 3;
    private static final int ROUNDS = 5;

    private static final String PRELUDE = """
            class Token {
                i64 value;
                str text;
                bool dead;
                fn init(self, i64 value) { self.value = value; self.text = f"{value}"; }
                fn check(self) { if (self.dead || self.text != f"{self.value}") print("a damaged token"); }
                fn plus(self, i64 n) -> Token { self.check(); return new Token(self.value + n); }
                fn dispose(self) { self.dead = true; }
            }
            class Slot { Token token; }
            struct Parcel { Token token; i64 value; str text; }
            struct Crate { Parcel first; Parcel second; Parcel third; }
            fn pack(Token t) -> Parcel { return Parcel(t, t.value, t.text); }
            fn unpack(Parcel p) -> Token {
                if (p.value != p.token.value || p.text != p.token.text) print("a mixed parcel");
                return p.token;
            }
            fn repack(fn(Token) -> Token job, Parcel p) -> Parcel { return pack(job(unpack(p))); }
            fn both((Token, i64) p) -> (i64, Token, Token) { return (p.1, p.0, p.0.plus(p.1)); }
            fn add(Token a, Token b) -> Token { b.check(); return a.plus(b.value); }
            fn dawdle(i64 micros) {
                if (micros % 3 == 0) sleep(micros * 1us);
                else if (micros % 3 == 1) yield_now();
                else { var end = now() + micros * 100ns; while (now() < end) { } }
            }
            fn descend(i64 depth, fn(Token) -> Token job, Token t) -> Token {
                return depth == 0 ? job(t) : descend(depth - 1, job, t.plus(0)).plus(0);
            }
            fn fail_with(Token t) { panic(t.text); }
            fn for_ever(fn(Token) -> Token job, Token t) { loop { job(t); yield_now(); } }
            fn offer(Token t, Chan<Token> left, Chan<Token> right, i64 micros) {
                loop select { left.send(t) => return; right.send(t) => return; after (micros * 1us) => { } }
            }
            """;

    public static ConcurrentProgram of(long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(PRELUDE);
        StringBuilder output = new StringBuilder();
        for (int i = 0; i < JOBS; i++) {
            Job job = job(random, "job" + i, DEPTH, text);
            text.append("for (round in 0..%d) print(%s(new Token(round)).value);\n".formatted(ROUNDS, job.name));
            for (int round = 0; round < ROUNDS; round++) {
                output.append(job.value.applyAsLong(round)).append('\n');
            }
        }
        return new ConcurrentProgram(text + "quiesce();\nprint(live());\n", output + "0\n");
    }

    private static Job job(Random random, String name, int depth, StringBuilder text) {
        String body;
        LongUnaryOperator value;
        if (depth == 0) {
            int step = random.nextInt(1000);
            body = (random.nextInt(3) == 0 ? "dawdle(MICROS); " : "") + "return t.plus(2 * t.value + " + step + ");";
            value = x -> 3 * x + step;
        } else {
            Pattern pattern = Pattern.values()[random.nextInt(Pattern.values().length)];
            int count = 1 + random.nextInt(5);
            Job f = job(random, name + "f", depth - 1, text);
            Job g = pattern.result == Pattern.Result.SUMMED ? f : job(random, name + "g", depth - 1, text);
            body = pattern.text
                    .replace("COUNT", Integer.toString(count))
                    .replace("CAPACITY", List.of("0", "0", "1", "3").get(random.nextInt(4)))
                    .replace("F", f.name)
                    .replace("G", g.name);
            value = pattern.result.of(f.value, g.value, count);
        }
        body = body.replace("MICROS", Integer.toString(1 + random.nextInt(random.nextBoolean() ? 20 : 400)));
        text.append("fn %s(Token t) -> Token {\n%s}\n".formatted(name, body.indent(4)));
        return new Job(name, value);
    }
}
