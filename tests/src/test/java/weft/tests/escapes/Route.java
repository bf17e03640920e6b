package weft.tests.escapes;

import java.util.List;

/**
 * Statements that take the value of {@code $in}, of type {@code $T}, to a new variable {@code $out}, and then run
 * {@code $rest} once. {@code $own} starts the names of any other variables, and {@code $other} is a harmless value.
 *
 * @param known whether the compiler can see all that it does, and so must accept it
 */
record Route(String template, boolean known) {
    static final String DECLARATIONS = """
            class Holder<T> { T item; Holder<T> link; }
            class Made<T> { T item; fn init(self, T item, i64 unused = 0) { self.item = item; } }
            class Once<T> {
                Option<T> left;
                fn next(self) -> Option<T> { var item = self.left; self.left = None; return item; }
            }
            enum Wrap<T> { Empty, Full(i64, T), Nested(Wrap<T>) }
            struct Parcel<T> {
                i64 weight; T item;
                fn open(self) -> T { return self.item; }
                fn fill(ref self, T item) { self.item = item; }
            }
            struct Crate<T> { Parcel<T> parcel; (i64, i64, i64, i64, i64, i64, i64, i64) padding; }
            fn succeed<T>(T item) -> Result<T, str> { return Ok(item); }
            fn fail<T>(T item) -> Result<i64, T> { return Err(item); }
            fn pass_success<T>(T item) -> Result<(T, i64), str> { return Ok((try succeed(item), 1)); }
            fn pass_failure<T>(T item) -> Result<str, T> { var n = try fail(item); return Ok(f"{n}"); }
            interface Passer<T> { fn pass(self, T item) -> T; }
            class Dropper<T> : Passer<T> { fn() unused; virtual fn pass(self, T item) -> T { return null; } }
            class Relay<T> : Dropper<T> { override fn pass(self, T item) -> T { return item; } }
            fn same<T>(T item) -> T { return item; }
            fn second<T>(T first, T item, i64 unused = 0) -> T { return item; }
            fn set<T>(ref T slot, T item) { slot = item; }
            fn swap<T>(ref T a, ref T b) { var held = a; a = b; b = held; }
            fn down<T>(i64 depth, T item, T spare) -> T { return depth == 0 ? item : down(depth - 1, spare, item); }
            fn run(fn() body) { body(); }
            fn apply<T>(fn(T) body, T item) { body(item); }
            fn yes() -> bool { return args().len() == 0; }
            #rule stmt: carry expr $from to expr $into ; => { $into = [$from][0]; }
            """;

    static final List<Route> ALL = List.of(
            value("$in"),
            value("[$other, $in][1]"),
            value("[[$in]][0][0]"),
            value("[$in].copy().slice(0, 1)[0]"),
            value("[$in].to_list().pop()"),
            value("[$in].to_list().filter(($own) => true).copy().remove(0)"),
            value("[1].to_list().map(($own) => $in)[0]"),
            value("yes() ? $in : $other"),
            value("Some($in).unwrap()"),
            value("Some($in).or($other)"),
            value("same($in)"),
            value("second($other, $in)"),
            value("down(3, $other, $in)"),
            value("new Made($in).item"),
            value("new Relay<$T>().pass($in)"),
            value("($other, $in).1"),
            value("same((1, ($in, 2))).1.0"),
            value("Parcel(1, $in).open()"),
            value("[Parcel(item: $in, weight: 1)].copy()[0].item"),
            value("[(1, $in)].to_list().pop().1"),
            value("new Made(Parcel(1, $in)).item.item"),
            value("Some((1, $in)).unwrap().1"),
            value("Some(1).map(($own) => $in).unwrap()"),
            value("succeed(1).map(($own) => $in).ok().unwrap()"),
            value("pass_success($in).unwrap().0"),
            value("match (pass_failure($in)) { Err($own) => $own, Ok(_) => $other }"),
            value("match ((1, $in)) { (0 | 2..5, _) => $other, (_, $own) if (yes()) => $own, _ => $other }"),
            known("var ($own, $out) = (1, $in); $rest"),
            known("$T $out; i64 $own; ($own, $out) = same((1, $in)); $rest"),
            known("for ((_, $out) in [(1, $in)]) { $rest }"),
            known("if (Some(Parcel(1, $in)) is Some(Parcel(item: $out, ..)) && yes()) { $rest }"),
            known("Parcel<$T> $own; $own.fill($in); var $owna = $own; $T $out = $owna.item; $rest"),
            known("Crate<$T> $own; set(ref $own.parcel.item, $in); $T $out = same($own).parcel.open(); $rest"),
            known("var $own = new Holder<Parcel<$T>>(); $own.item.item = $in; $T $out = $own.item.open(); $rest"),
            known("var $own = new Holder<($T, i64)>(); $own.item = ($in, 1); $T $out = $own.item.0; $rest"),
            known("var $own = new Crate<$T>[2]; $own[0].parcel.fill($in); $own.reverse();"
                    + " $T $out = $own[1].parcel.item; $rest"),
            known("var $own = new Map<i64, Parcel<$T>>(); $own[1] = Parcel(1, $other); $own[1].item = $in;"
                    + " $T $out = $own.entries()[0].1.item; $rest"),
            known("var $own = new Deque<($T, i64)>(); $own.push_front(($in, 1));"
                    + " $T $out = $own.pop_back().unwrap().0; $rest"),
            known("var $own = new Heap<(i64, $T)>(($owna, $ownb) => $owna.0 < $ownb.0); $own.push((1, $in));"
                    + " $T $out = $own.pop().unwrap().1; $rest"),
            known("var $own = (1, () => $in); var $owna = $own.1; $T $out = $owna(); $rest"),
            known("Parcel<$T> $own; run(() => $own.item = $in); $T $out = $own.item; $rest"),
            known("Passer<$T> $own = new Relay<$T>(); $T $out = $own.pass($in); $rest"),
            known("Object $own = new Relay<$T>(); $T $out = ((Dropper<$T>) $own).pass($in); $rest"),
            known("var $own = new $T[2]; $own.fill($in); $own.reverse(); $T $out = $own[1]; $rest"),
            known("var $own = new List<$T>(); for ($owni in 0..9) $own.insert(0, $in); $T $out = $own[8]; $rest"),
            known("var $own = new Map<str, $T>(); $own[\"k\"] = $in; $T $out = $own.get(\"k\").unwrap(); $rest"),
            known("var $own = new Set<$T>(); $own.add($in); for ($out in $own) { $rest }"),
            known("var $own = new Holder<$T>(); var $owna = new Holder<$T>(); $owna.link = $own;"
                    + " $own.item = $in; $T $out = $owna.link.item; $rest"),
            known("var $own = new Once<$T>(); $own.left = Some($in); for ($out in $own) { $rest }"),
            known("for ($out in [$in]) { $rest }"),
            known("match (Wrap.Nested(Wrap.Full(1, $in))) { Nested(Full(_, $out)) => { $rest } _ => { } }"),
            known("$T $out; set(ref $out, $in); $rest"),
            known("var $own = new Holder<$T>(); set(ref $own.item, $in); $T $out = $own.item; $rest"),
            known("var $own = [$in, $other].to_list(); swap(ref $own[0], ref $own[1]); $T $out = $own[1]; $rest"),
            known("$T $out; $T $own; for ($owni in 0..2) { $out = $own; $own = $in; } $rest"),
            known("$T $out; { defer $out = $in; } $rest"),
            known("$T $out; try { defer $out = $in; panic(\"out\"); } catch ($own) { } $rest"),
            known("$T $out; carry $in to $out; $rest"),
            known("$T $out; run(() => { run(() => $out = $in); }); $rest"),
            known("$T $out; [$in, $in].sort_by(($owna, $ownb) => { $out = $owna; return false; }); $rest"),
            known("var $own = () => () => $in; var $owna = $own(); $T $out = $owna(); $rest"),
            known("fn($T) -> $T $own = same; $T $out = $own($in); $rest"),
            known("apply(($T $out) => { $rest }, $in);"),
            known("$T $out = $in; defer { $rest }"),
            known("$T $out = $in; try { panic(\"out\"); } catch ($own) { $rest }"),
            known("$T $out = $in; f\"{[$out]}\"; $rest"),
            new Route("$T $out = unknown_closure($in); $rest", false),
            new Route("$T $out = unknown_object.pass($in); $rest", false));

    private static Route value(String expression) {
        return known("$T $out = " + expression + "; $rest");
    }

    private static Route known(String template) {
        return new Route(template, true);
    }

    /** Its text as the step with this number, whose variables are {@code v} and that number and the next. */
    String around(int step, String rest) {
        return template.replace("$in", "v" + step)
                .replace("$out", "v" + (step + 1))
                .replace("$own", "own" + step)
                .replace("$rest", "\n" + rest + "\n");
    }
}
