package weft.stdlib.concurrency;

import static weft.jit.abi.Intrinsic.ON_STACK;
import static weft.jit.abi.Intrinsic.ROOM_FOR;
import static weft.stdlib.concurrency.TaskRuntime.Constant.ARM_WORDS;
import static weft.stdlib.concurrency.TaskRuntime.RawClass.SELECT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.CustomStatement;
import weft.jit.hooks.Resolved;
import weft.jit.hooks.Site;
import weft.jit.hooks.Typed;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Node;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.parser.Reader;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.Primitive;
import weft.jit.types.Type;

/** {@code select { ... }}. Its channels, values and times are evaluated once, in order, before any arm is offered. */
record Select(List<Arm> arms, Span span) implements CustomStatement {
    /** What an arm waits for, with the method of {@code rt.Select} that offers it. */
    enum Kind {
        RECEIVE("on_receive"),
        SEND("on_send"),
        CLOSED("on_closed"),
        ALL_CLOSED("on_all_closed"),
        AFTER("on_timeout"),
        DEFAULT("on_default");

        private final String offer;

        Kind(String offer) {
            this.offer = offer;
        }
    }

    /** The operands are a channel, a channel and a value, a time, or nothing. */
    record Arm(Kind kind, @Nullable Name received, List<Expr> operands, Stmt body, Span span) {}

    static Stmt parse(Reader reader, Name word) {
        List<Arm> arms = new ArrayList<>();
        reader.expect("{");
        while (!reader.accept("}")) {
            Arm arm = arm(reader);
            if (arm.operands().isEmpty() && arms.stream().anyMatch(earlier -> earlier.kind() == arm.kind())) {
                throw new CompileError(
                        arm.span(), "this select already has a `" + arm.span().text() + "` arm");
            }
            arms.add(arm);
        }
        if (arms.isEmpty()) {
            throw new CompileError(word.span(), "a select needs at least one arm");
        }
        return new Select(arms, reader.from(word.span()));
    }

    private static Arm arm(Reader reader) {
        Span start = reader.here();
        Kind kind;
        Name received = null;
        List<Expr> operands = new ArrayList<>();
        if (reader.at(1, "=>") && (reader.at("default") || reader.at("closed"))) {
            kind = reader.name().text().equals("default") ? Kind.DEFAULT : Kind.ALL_CLOSED;
        } else if (reader.at(1, "(") && (reader.at("after") || reader.at("closed"))) {
            kind = reader.name().text().equals("after") ? Kind.AFTER : Kind.CLOSED;
            operands.add(reader.parenthesised());
        } else {
            if (reader.atName() && reader.at(1, "=")) {
                received = reader.name();
                reader.expect("=");
            }
            kind = transfer(reader, received != null, operands);
        }
        reader.expect("=>");
        return new Arm(kind, received, operands, reader.statement(), start);
    }

    private static Kind transfer(Reader reader, boolean binds, List<Expr> operands) {
        Expr head = reader.expression();
        Expr callee = head instanceof Expr.Call call ? call.callee() : head;
        if (reader.isPlaceholder(callee instanceof Expr.Member member ? member.name() : callee)) {
            operands.add(head);
            return Kind.RECEIVE;
        }
        if (head instanceof Expr.Call call && call.callee() instanceof Expr.Member member) {
            operands.add(member.target());
            for (Expr argument : call.arguments()) {
                operands.add(
                        argument instanceof Expr.Named named
                                        && named.name().text().equals("value")
                                ? named.value()
                                : argument);
            }
            if (member.name().text().equals("receive") && operands.size() == 1) {
                return Kind.RECEIVE;
            }
            if (member.name().text().equals("send") && operands.size() == 2 && !binds) {
                return Kind.SEND;
            }
        }
        throw new CompileError(
                head.span(),
                "expected a select arm",
                "write v = c.receive(), c.send(x), closed (c), closed, after (time) or default");
    }

    @Override
    public void expand(Site site) {
        Map<String, Node> holes = new HashMap<>();
        StringBuilder evaluate = new StringBuilder();
        StringBuilder offer = new StringBuilder();
        StringBuilder run = new StringBuilder();
        for (int i = 0; i < arms.size(); i++) {
            Arm arm = arms.get(i);
            offer.append(arm.kind() == Kind.SEND ? "var offered" + i + " = " : "");
            offer.append("choice." + arm.kind().offer + "(" + i);
            List<Term> operands = operands(site, arm);
            for (int j = 0; j < operands.size(); j++) {
                String operand = "operand" + i + "_" + j;
                holes.put(operand, new Typed(operands.get(j)));
                evaluate.append("var " + operand + " = $" + operand + ";");
                offer.append(", " + operand);
            }
            if (arm.kind() == Kind.SEND || arm.kind() == Kind.RECEIVE) {
                Type element =
                        ((ClassType) operands.getFirst().type()).arguments().getFirst();
                holes.put("element" + i, new Resolved(element, arm.span()));
                offer.append(", " + ROOM_FOR + "<$element" + i + ">()");
            }
            offer.append(");");
            holes.put("arm" + i, arm.body());
            run.append(i + 1 < arms.size() ? "if (chosen == " + i + ") {" : "{");
            if (arm.kind() == Kind.RECEIVE) {
                holes.put("name" + i, arm.received() == null ? new Name("dropped", span, true) : arm.received());
                run.append("var $name" + i + " = choice.received(" + i + ", operand" + i + "_0);");
            }
            run.append("$arm" + i + (i + 1 < arms.size() ? "} else " : "}"));
        }
        site.expand(
                "{" + evaluate + SELECT + " choice = " + ON_STACK + "<" + SELECT + ">(" + arms.size() + " * "
                        + ARM_WORDS + ");" + offer + "i64 chosen = choice.choose(" + arms.size() + ");" + run + "}",
                holes);
    }

    private static List<Term> operands(Site site, Arm arm) {
        if (arm.operands().isEmpty()) {
            return List.of();
        }
        Expr first = arm.operands().getFirst();
        if (arm.kind() == Kind.AFTER) {
            return List.of(site.convert(first, Primitive.I64));
        }
        Term channel = site.check(first);
        if (!(channel.type() instanceof ClassType type && type.isInstanceOf(TaskRuntime.PublicType.CHAN))) {
            throw new CompileError(first.span(), "expected a channel, found " + channel.type());
        }
        Term present = new Term.NonNull(channel, first.span());
        return arm.kind() == Kind.SEND
                ? List.of(
                        present,
                        site.convert(arm.operands().get(1), type.arguments().getFirst()))
                : List.of(present);
    }
}
