package weft.tests.escapes;

import java.util.List;

/**
 * What a program carries. Its text starts the value as {@code v0} and has {@code $routes} where the routes go. They end
 * in {@code $last}, which is either used or let out. A program that lets nothing out prints 42.
 */
public enum Cargo {
    REF(
            "fn() -> i64",
            "zero",
            """
            fn zero() -> i64 { return 0; }
            fn attempt(ref i64 r, Holder<$T> outside) -> $T { $T answer; $T v0 = () => r; $routes return answer; }
            fn main() { var n = 42; attempt(ref n, new Holder<$T>()); }
            """,
            "print($last());",
            Cargo.shared("spawn { $last(); }"),
            "a closure that outlives the call cannot use the ref parameter r"),
    LENT(
            "Box",
            "new Box()",
            """
            class Box { i64 n = 42; Box friend; }
            fn attempt(Mutex<Box> m, Holder<$T> outside) { m.with((v0) => { $T answer; $routes return answer; }); }
            fn main() { attempt(new Mutex(new Box()), new Holder<$T>()); }
            """,
            "print($last.n);",
            Cargo.shared("$last.friend = $last;"),
            "a lent value cannot escape: v0"),
    LENT_NUMBER(
            "fn() -> i64",
            "zero",
            """
            fn zero() -> i64 { return 0; }
            fn attempt(Mutex<i64> m, Holder<$T> outside) {
                m.try_with((n) => { $T answer; $T v0 = () => n; $routes return answer; });
            }
            fn main() { attempt(new Mutex(42), new Holder<$T>()); }
            """,
            "print($last());",
            Cargo.shared("spawn $last();"),
            "a lent value cannot escape: n"),
    LOCAL_PART(
            "Account",
            "new Account()",
            """
            local class Account { i64 n = 42; Account friend; }
            class Bank { Account account = new Account(); }
            fn attempt(Mutex<Bank> m, Mutex<Bank> another, Holder<$T> outside) {
                $T before;
                m.with((bank) => { $T answer; $T v0 = bank.account; $routes return answer; });
            }
            fn main() { attempt(new Mutex(new Bank()), new Mutex(new Bank()), new Holder<$T>()); }
            """,
            "print($last.n);",
            List.of(
                    "answer = $last;",
                    "before = $last;",
                    "outside.item = $last;",
                    "new Mutex($last);",
                    "new Mutex(Parcel(1, $last));",
                    "(before, answer) = ($last, new Account());",
                    "another.with((other) => other.account = $last);",
                    "answer = new Account(); $last.friend = answer;"),
            "cannot cross"),
    LOCAL_GIVEN(
            "Account",
            "new Account()",
            """
            local class Account { i64 n = 42; Account friend; }
            fn attempt(Holder<$T> outside) {
                $T v0 = new Account();
                $T answer = new Account();
                { $routes }
                var m = new Mutex(v0);
                answer.n += 1;
                print(m.with((account) => account.n));
            }
            fn main() { attempt(new Holder<$T>()); }
            """,
            "$last.n += 0;",
            List.of("answer = $last;", "answer.friend = $last;", "$last.friend = answer;", "outside.item = $last;"),
            "cannot cross"),
    LOCAL_LEFT_WITH_CALLER(
            "Account",
            "new Account()",
            """
            local class Account { i64 n = 42; Account friend; }
            fn attempt(ref $T out, $T owner) -> Mutex<$T> { $T v0 = new Account(); $routes return new Mutex(v0); }
            fn main() {
                var out = new Account();
                var owner = new Account();
                var m = attempt(ref out, owner);
                out.n += owner.n;
                print(m.with((account) => account.n));
            }
            """,
            "$last.n += 0;",
            List.of("out = $last;", "out.friend = $last;", "owner.friend = $last;", "set(ref owner.friend, $last);"),
            "cannot cross"),
    LOCAL_NUMBER(
            "Account",
            "new Account()",
            """
            local class Account { i64 n = 42; Account friend; }
            fn count(ref i64 n, Mutex<Account> m) { n += 0; }
            fn guard_and_count(ref i64 n, Account given) { new Mutex(given); n += 0; }
            fn main() { $T v0 = new Account(); $routes }
            """,
            "count(ref $last.n, new Mutex(new Account())); print($last.n);",
            List.of("count(ref $last.n, new Mutex(v0));", "guard_and_count(ref $last.n, v0);"),
            "cannot cross"),
    LOCAL_FROM_FACTORY(
            "Account",
            "new Account()",
            """
            local class Account { i64 n = 42; Account friend; }
            fn second_of_two(fn() -> $T make) -> Mutex<$T> { new Mutex(make()); return new Mutex(make()); }
            fn main() { $T v0 = new Account(); $routes }
            """,
            "print(second_of_two(() => { var made = new Account(); made.n = $last.n; return made; }).with((a) => a.n));",
            List.of(
                    "second_of_two(() => $last);",
                    "second_of_two(() => { var made = new Account(); made.friend = $last; return made; });",
                    "second_of_two(() => { $last.friend = new Account(); return $last.friend; });"),
            "cannot cross");

    final String type;
    final String other;
    final String text;
    final String use;
    final String error;

    @SuppressWarnings("ImmutableEnumChecker") // It is always an unmodifiable list.
    final List<String> exits;

    Cargo(String type, String other, String text, String use, List<String> exits, String error) {
        this.type = type;
        this.other = other;
        this.text = text;
        this.use = use;
        this.exits = exits;
        this.error = error;
    }

    /** The ways out for a value whose type may be shared, and one more. */
    private static List<String> shared(String special) {
        return List.of(
                special,
                "answer = $last;",
                "outside.item = $last;",
                "kept.item = $last;",
                "{ var late = new Holder<$T>(); kept.link = late; late.item = $last; }",
                "new Chan<$T>(1).send($last);",
                "{ var sink = new Chan<$T>(1); select { sink.send($last) => { } default => { } } }",
                "spawn same($last);",
                "spawn same(Parcel(1, $last));",
                "spawn same((1, 2, 3, 4, $last));",
                "new Chan<(i64, $T)>(1).send((1, $last));",
                "{ var late = new Holder<Parcel<$T>>(); parcels.link = late; late.item.fill($last); }",
                "(answer, outside.link) = ($last, outside);",
                "{ var mourner = new Mourner<$T>(); mourner.me = mourner; mourner.item = $last; }",
                "{ var shown = new Shown<$T>(); shown.item = $last; shown.into = outside; print(shown); }");
    }
}
