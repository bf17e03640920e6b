package weft.tests.concurrent;

import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * A way to build a job out of two smaller ones, F and G. A job takes a {@code Token t} and answers another.
 *
 * <p>In the text, COUNT is a small positive number, CAPACITY a channel's, and MICROS a short time.
 */
enum Pattern {
    SEQUENCE(Result.COMPOSED, "return G(F(t));"),
    AWAITED_IN_TURN(Result.COMPOSED, "await a = F(t); intent b = G(a); dawdle(MICROS); await c = b; return c;"),
    DEEP_IN_THE_STACK(Result.COMPOSED, "return descend(COUNT * 150, G, F(t));"),
    CARRIED_BY_A_PANIC(Result.COMPOSED, """
            var text = "";
            try { intent a = fail_with(F(t)); dawdle(MICROS); await a; } catch (why) { text = why; }
            return G(new Token(text.to_i64().unwrap()));"""),
    PING_PONG(Result.COMPOSED, """
            var there = new Chan<Token>(CAPACITY);
            var back = new Chan<Option<Token>>(CAPACITY);
            Token answer = null;
            scope {
                spawn { for (u in there) back.send(Some(G(u))); }
                there.send(F(t));
                answer = back.receive().unwrap().unwrap();
                there.close();
            }
            return answer;"""),
    IN_STRUCTS(Result.COMPOSED, """
            intent a = repack(F, pack(t));
            intent spare = both((t, COUNT));
            dawdle(MICROS);
            cancel spare;
            await p = a;
            intent b = both((unpack(p), 0));
            dawdle(MICROS);
            await triple = b;
            return G(triple.2);"""),
    FORKED(Result.ADDED, "intent a = F(t); intent b = G(t); await x = a; await y = b; return add(x, y);"),
    FORKED_BACKWARDS(Result.ADDED, "intent a = F(t); intent b = G(t); await y = b; await x = a; return add(x, y);"),
    ON_A_THREAD(Result.ADDED, """
            var done = new Chan<Token>(1);
            var thread = Thread.spawn((Token u) => { done.send(F(u)); }, t).unwrap();
            var y = G(t);
            thread.join();
            return add(done.receive().unwrap(), y);"""),
    SIGNALLED(Result.ADDED, """
            var slot = new Slot();
            var changed = new Condvar();
            var guard = new SleepLock();
            Token y = null;
            scope {
                spawn { var x = F(t); lock (guard) slot.token = x; changed.notify_all(); }
                y = G(t);
                lock (guard) { while (slot.token == null) changed.wait_raw(guard); }
            }
            return add(slot.token, y);"""),
    CANCELLED(Result.FIRST, "intent spare = for_ever(G, t); var x = F(t); dawdle(MICROS); cancel spare; return x;"),
    DROPPED(Result.FIRST, "intent spare = G(t); dawdle(MICROS); await spare; await G(t); return F(t);"),
    LEFT_IN_FLIGHT(Result.FIRST, "intent spare = G(t); var x = F(t); if (t == null) await spare; return x;"),
    PESTERED(Result.FIRST, """
            for (i in 0..COUNT) { intent spare = G(t); dawdle(MICROS + i); cancel spare; }
            return F(t);"""),
    TIMED_OUT(Result.FIRST, """
            within (MICROS * 1us) { spawn for_ever(G, t); for_ever(G, t); } else { return F(t); }
            return null;"""),
    FAILED_SCOPE(Result.FIRST, """
            try {
                scope { spawn for_ever(G, t); spawn { dawdle(MICROS); fail_with(F(t)); } for_ever(G, t); }
            } catch (why) { return new Token(why.to_i64().unwrap()); }
            return null;"""),
    GATHERED(Result.SUMMED, """
            var results = new Chan<Token>(CAPACITY);
            var sum = new Token(0);
            scope {
                for (i in 0..COUNT) spawn { results.send(F(t.plus(i))); }
                for (i in 0..COUNT) sum = add(sum, results.receive().unwrap());
            }
            return sum;"""),
    WORKER_POOL(Result.SUMMED, """
            var jobs = new Chan<Token>(CAPACITY);
            var results = new Chan<str>(CAPACITY);
            var sum = new Token(0);
            scope {
                spawn { for (i in 0..COUNT) jobs.send(t.plus(i)); jobs.close(); }
                spawn { scope { for (w in 0..3) spawn { for (u in jobs) results.send(F(u).text); } } results.close(); }
                for (text in results) sum = sum.plus(text.to_i64().unwrap());
            }
            return sum;"""),
    SELECTED(Result.SUMMED, """
            var left = new Chan<Token>(CAPACITY);
            var right = new Chan<Token>();
            var sum = new Token(0);
            scope {
                spawn {
                    scope { for (i in 0..COUNT) spawn offer(F(t.plus(i)), left, right, MICROS); }
                    left.close();
                    right.close();
                }
                loop select {
                    u = left.receive() => sum = add(sum, u);
                    u = right.receive() => sum = add(sum, u);
                    closed => break;
                    after (MICROS * 1us) => { }
                }
            }
            return sum;"""),
    SELECTED_STRUCTS(Result.SUMMED, """
            var small = new Chan<Parcel>(CAPACITY);
            var large = channel(new Crate[COUNT]);
            var total = new Mutex(pack(new Token(0)));
            scope {
                for (i in 0..COUNT) spawn {
                    var p = pack(F(t.plus(i)));
                    loop select {
                        small.send(p) => break;
                        large.send(Crate(pack(t), p, pack(t))) => break;
                        after (MICROS * 1us) => { }
                    }
                }
                for (i in 0..COUNT) spawn {
                    Parcel got;
                    select { p = small.receive() => got = p; c = large.receive() => got = c.second; }
                    total.with((sum) => sum = pack(add(unpack(sum), unpack(got))));
                }
            }
            return total.with((sum) => unpack(sum));"""),
    UNDER_A_MUTEX(Result.SUMMED, """
            var total = new Mutex(0);
            scope { for (i in 0..COUNT) spawn { var n = F(t.plus(i)).value; total.with((sum) => sum += n); } }
            return new Token(total.with((sum) => sum));"""),
    UNDER_A_SEMAPHORE(Result.SUMMED, """
            var permit = new Semaphore(1);
            var slot = new Slot();
            slot.token = new Token(0);
            scope {
                for (i in 0..COUNT) spawn {
                    permit.acquire();
                    defer permit.release();
                    slot.token = add(slot.token, F(t.plus(i)));
                }
            }
            return slot.token;"""),
    UNDER_A_SPIN_LOCK(Result.SUMMED, """
            var guard = new SpinLock();
            var all = new List<Token>();
            scope { for (i in 0..COUNT) spawn { var u = F(t.plus(i)); lock (guard) all.push(u); } }
            var sum = new Token(0);
            for (u in all) sum = add(sum, u);
            return sum;"""),
    IN_PARALLEL(Result.SUMMED, """
            var total = new Atomic<i64>(0);
            var latest = new Slot();
            parallel_for(0, COUNT, (i) => {
                var u = F(t.plus(i));
                latest.token = u;
                total.add(u.value);
                latest.token.check();
            });
            return new Token(total.load());""");

    /** What the job's value is, given that of its token. */
    enum Result {
        COMPOSED,
        ADDED,
        FIRST,
        SUMMED;

        LongUnaryOperator of(LongUnaryOperator f, LongUnaryOperator g, int count) {
            return switch (this) {
                case COMPOSED -> f.andThen(g);
                case ADDED -> x -> f.applyAsLong(x) + g.applyAsLong(x);
                case FIRST -> f;
                case SUMMED ->
                    x -> LongStream.range(0, count)
                            .map(i -> f.applyAsLong(x + i))
                            .sum();
            };
        }
    }

    final Result result;
    final String text;

    Pattern(Result result, String text) {
        this.result = result;
        this.text = text;
    }
}
