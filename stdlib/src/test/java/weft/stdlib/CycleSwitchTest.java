package weft.stdlib;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import weft.jit.Compiler;
import weft.jit.check.api.Echo;
import weft.jit.code.Datum;
import weft.jit.code.ObjectCode;
import weft.jit.source.Source;

/** Only a program whose types can form a cycle switches the collector on. */
class CycleSwitchTest {
    private final Compiler compiler = StandardLibrary.compiler((_, path) -> {
        throw new IOException("no such file: " + path);
    });

    /** The linker ignores the library's, so a new one would have its cycles left until the heap is full. */
    @Test
    void theLibraryHasOnlyTheKnownSuchTypes() {
        assertThat(StandardLibrary.code().data())
                .filteredOn(datum -> new ObjectCode(List.of(), List.of(datum), List.of(), List.of()).closesCycle())
                .extracting(Datum::symbol)
                .containsExactlyInAnyOrder("type:Object[]", "type:Chan<Object>", "type:rt.KeptCell");
    }

    @Test
    void typesThatOnlyNestLeaveItOff() {
        assertThat(closes("class P { i64 x; } class Q { P p; } var l = new List<Q>(); l.push(new Q());"))
                .isFalse();
        assertThat(closes("var m = new Map<str, List<P>>(); m[\"a\"] = new List<P>(); print(m);"))
                .isFalse();
        assertThat(closes("enum Tree { Leaf, Fork(Tree, P, Tree) } var t = Tree.Fork(Tree.Leaf, new P(), Tree.Leaf);"))
                .isFalse();
        assertThat(closes("class S { } class R : S { P corner; } var s = new S[2]; s[0] = new R();"))
                .isFalse();
        assertThat(closes("fn go() { var c = new Chan<P>(); scope { spawn { c.send(new P()); } c.receive(); } }"))
                .isFalse();
        assertThat(closes("fn twice(fn() f) -> fn() { return () => { f(); f(); }; }"))
                .isFalse();
    }

    @Test
    void eachKindOfCycleSwitchesItOn() {
        assertThat(closes("class Node { Node next; } var n = new Node();")).isTrue();
        assertThat(closes("class Kin { Option<List<Kin>> others; } var k = new Kin();"))
                .isTrue();
        assertThat(closes("enum Json { Nil, Many(Json[]) } var j = Json.Many(new Json[1]);"))
                .isTrue();
        assertThat(closes("var anything = new List<Object>();")).isTrue();
        assertThat(closes("fn knot() -> fn() { fn() f = () => {}; f = () => { f(); }; return f; }"))
                .isTrue();
        assertThat(closes(
                        "class B { fn(i64) g; fn arm(self) { self.g = (i64 i) => { self.arm(); }; } } new B().arm();"))
                .isTrue();
    }

    @Test
    void aLaterInputCanCloseACycleThroughSubclasses() {
        assertThat(closes("interface I { } class B { } class A { B b; } class C : B { I i; } var a = new A(); "
                        + "a.b = new C();"))
                .isFalse();
        assertThat(closes("class D : I { A a; } var d = new D();")).isTrue();
    }

    private boolean closes(String input) {
        boolean closes = compiler.compileInput(new Source("a.lx", input, false), Echo.NONE)
                .code()
                .closesCycle();
        compiler.commit();
        return closes;
    }
}
