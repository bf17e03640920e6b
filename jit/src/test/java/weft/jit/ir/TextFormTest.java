package weft.jit.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormTest {
    @Test
    void everyKindOfDetailReadsBack() {
        String text = """
                position "a b.lx" 3 main#1
                position list.lx 9 "Map<str, i64>.at" library at 0
                function "f \\"x\\""(i64, f64) -> f64 unchecked inline uses 16 at 0
                b0:
                  v0 = parameter [0]
                  v1:f64 = parameter [1]
                  v2 = frame_slot [24]
                  v3 = load v0 [-8 u16 field Point.x] at 1
                  store context, v3 [0 i64 raw]
                  v4 = atomic_cas v2, -1, @"text:a\\n" [u32 acq_rel]
                  v5:ref = adopt v4
                  v6:ref = make $Some v5, 2.5 [32, 16 ref counted, 24 f64]
                  v7:ref = new $Point [24 declared disposes, 16 i8]
                  v8:ref = load v7 [24 ref fixed field Point.name]
                  call $g context cancellable
                  v9 = emit v6 [d503201f, 94000000 $g]
                  v10:ref = call $g v9, #7ff8000000000000 [non_null] interruptible -> b1, b3
                b1:
                  branch v10 unlikely -> b2, b3
                b2: cold
                  unwind
                b3:
                  v11:f64 = phi b0 v1, b1 1.0E-5
                  return v11
                """;
        Function function = Parser.parse(text).getFirst();
        Verifier.verify(function, "parsing");
        assertThat(Printer.printWithPositions(function)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v1 = add v2, 1 / v2 = add v0, 1 / return v1                              | is not dominated
            v1 = add v0, 1.0 / return v1                                             | wrong type
            retain v0 / return 0                                                     | wrong type
            v1:ref = call $g / return v1                                             | wrong type
            v1:ref = call $g / store v0, v1 [0 i64 raw] / return 0                   | wrong type
            v1:ref = add v0, 8 / return 0                                            | is malformed
            v1 = add v0 / return v1                                                  | wrong arity
            return v0, v0                                                            | is malformed
            v1:tuple = call $g [i64, i64] / return v1                                | wrong type
            v1:tuple = call $g [f64, i64] / v2 = result v1 [0] / return v2           | is malformed
            v1:tuple = call $g [i64, i64] / call $h / v2 = result v1 [0] / return v2 | is malformed
            return                                                                   | is malformed
            branch v0 -> b1, b1 / b1: / return 0                                     | double edge
            v1 = call $g -> b1, b2 / b1: / return 0 / b2: / return v1                | is not dominated
            v1 = call $g -> b1, b2 / b1: / jump -> b2 / b2: / v2 = phi b0 v1, b1 0 / return v2 | does not reach
            jump -> b1 / b1: / v1 = frame_slot [8] / return v1                       | outside the entry
            """)
    void theVerifierRejects(String body, String fault) {
        Function function = Parser.parse("function f(i64) -> i64\nb0:\nv0 = parameter [0]\n" + body.replace('/', '\n'))
                .getFirst();
        assertThatThrownBy(() -> Verifier.verify(function, "parsing")).hasMessageContaining(fault);
    }

    @Test
    void theBuilderPlacesOnlyThePhisThatAreNeeded() {
        Builder b = new Builder(new Function("f", List.of(ValueType.I64), ValueType.I64));
        Variable changing = new Variable(ValueType.I64);
        Variable fixed = new Variable(ValueType.I64);
        Block header = b.newBlock();
        Block body = b.newBlock();
        Block exit = b.newBlock();
        b.write(fixed, b.parameter(0));
        b.jump(header);
        b.switchTo(header);
        b.branch(b.pure(Op.LT, b.read(changing), b.read(fixed)), body, exit);
        b.switchTo(body);
        b.write(changing, b.pure(Op.ADD, b.read(changing), b.constant(1)));
        b.jump(header);
        b.write(fixed, b.constant(5));
        b.jump(header);
        b.switchTo(exit);
        b.returnValue(b.read(changing));
        assertThat(Printer.print(b.finish())).isEqualTo("""
                function f(i64) -> i64
                b0:
                  v0 = parameter [0]
                  jump -> b1
                b1:
                  v1 = phi b0 0, b2 v3
                  v2 = lt v1, v0
                  branch v2 -> b2, b3
                b2:
                  v3 = add v1, 1
                  jump -> b1
                b3:
                  return v1
                """);
    }
}
