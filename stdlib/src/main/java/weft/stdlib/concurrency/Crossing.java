package weft.stdlib.concurrency;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.hooks.TreePass;
import weft.jit.source.CompileError;
import weft.jit.source.Span;
import weft.jit.syntax.Annotation;
import weft.jit.syntax.Decl;
import weft.jit.tree.Body;
import weft.jit.tree.Escapes;
import weft.jit.tree.Local;
import weft.jit.tree.Place;
import weft.jit.tree.Program;
import weft.jit.tree.Step;
import weft.jit.tree.Term;
import weft.jit.tree.Walk;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** Keeps a {@code ref}, and whatever is or reaches a {@code local class}, from going to another task. */
final class Crossing implements TreePass {
    static final String LOCAL = "local";
    static final String CROSSING = "crossing";
    static final String GUARDS = "guards";

    private final Map<Type, Optional<String>> culprits = new HashMap<>();

    static CompileError refusal(Span at, String culprit) {
        return new CompileError(at, "cannot cross to another task: " + culprit);
    }

    @Override
    public void run(Body outermost, Program program) {
        Marks.requireParameters(outermost, CROSSING);
        Walk.bodies(outermost, body -> new Inspection(body, program).run());
    }

    /** The path from a type to a local class, in words; null if there is none. */
    private @Nullable String culprit(Type type, Program program) {
        return type.counted()
                ? culprits.computeIfAbsent(
                                type, _ -> Optional.ofNullable(search(type, type.toString(), program, new HashSet<>())))
                        .orElse(null)
                : null;
    }

    private static @Nullable String search(Type type, String path, Program program, Set<Type> seen) {
        if (!type.counted() || !seen.add(type)) {
            return null;
        }
        Map<String, Type> parts = new LinkedHashMap<>();
        if (type instanceof ArrayType(Type element)) {
            parts.put("[i]", element);
        } else if (type instanceof EnumType choice) {
            choice.variants()
                    .forEach(variant -> variant.payload()
                            .forEach(part -> parts.put("." + variant.name() + "(" + part + ")", part)));
        } else if (type instanceof ClassType object) {
            for (ClassType each = object; each != null; each = each.base()) {
                List<Annotation> annotations = program.declaration(each).annotations();
                if (Annotation.has(annotations, LOCAL)) {
                    return path + (path.equals(type.toString()) ? " is" : " is a " + type + ", which is")
                            + " a local class";
                }
                for (Field field : each.fields()) {
                    if (!Marks.names(Annotation.find(annotations, GUARDS), field.name())) {
                        parts.put("." + field.name(), field.type());
                    }
                }
            }
        }
        for (Map.Entry<String, Type> part : parts.entrySet()) {
            String found = search(part.getValue(), path + part.getKey(), program, seen);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The rules, applied to one function or closure. */
    private final class Inspection {
        private final Body body;
        private final Program program;
        /** Conversions of an object to the class that declares the method called on it. */
        private final Set<Term> receivers = Collections.newSetFromMap(new IdentityHashMap<>());

        Inspection(Body body, Program program) {
            this.body = body;
            this.program = program;
        }

        void run() {
            new Walk(this::step, this::term).step(body.block());
        }

        private void step(Step step) {
            if (step instanceof Step.Assign assign) {
                place(assign.place(), assign.span());
            }
        }

        private void term(Term term) {
            for (Term argument : Marks.arguments(term, CROSSING, program)) {
                String culprit = argument instanceof Term.Reference ? "a ref" : culprit(argument.type(), program);
                if (culprit != null) {
                    throw refusal(argument.span(), culprit);
                }
            }
            switch (term) {
                case Term.Read read -> place(read.place(), read.span());
                case Term.Reference reference -> place(reference.place(), reference.span());
                case Term.Dispatch call -> receivers.add(call.arguments().getFirst());
                case Term.Call call
                when !call.arguments().isEmpty() && hides(call.arguments().getFirst()) -> {
                    Decl.Function callee = program.declaration(call.routine());
                    if (callee != null && callee.takesSelf() && !Escapes.keeps(program, call.routine(), 0)) {
                        receivers.add(call.arguments().getFirst());
                    }
                }
                case Term.Convert convert
                when hides(convert) && !receivers.contains(convert) ->
                    throw hidden(convert.span(), convert.operand().type(), "it does not convert to " + convert.type());
                case Term.Closure closure -> closure.body().captures().forEach(this::capture);
                default -> {}
            }
        }

        private boolean hides(Term term) {
            return term instanceof Term.Convert convert
                    && convert.type().counted()
                    && culprit(convert.operand().type(), program) != null
                    && culprit(convert.type(), program) == null;
        }

        private void capture(Local variable) {
            Span escape = culprit(variable.type(), program) == null ? null : Escapes.ofCapture(program, body, variable);
            if (escape != null) {
                throw hidden(escape, variable.type(), "a closure that outlives its function cannot use it");
            }
        }

        private void place(Place place, Span span) {
            if (place instanceof Place.OfGlobal(Global global)
                    && !body.routine().is(Routine.Trait.ENTRY)
                    && culprit(global.type(), program) != null) {
                throw hidden(span, global.type(), "a function cannot name the top-level variable " + global);
            }
        }

        private CompileError hidden(Span at, Type type, String consequence) {
            return refusal(at, culprit(type, program) + ", so " + consequence);
        }
    }
}
