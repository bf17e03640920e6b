package weft.jit.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.tree.Body;
import weft.jit.tree.Local;
import weft.jit.types.ArrayType;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Type;

/**
 * Which types can lead to which, so as to know whether objects can form a cycle at all. A cycle needs a slot that can
 * be stored to: a field, an element or a captured variable that is assigned. Types are added as they get descriptors,
 * so the last one of a cycle to be added sees the whole of it. Nothing is ever removed, which errs on the safe side.
 */
final class TypeGraph {
    /** A search that takes more steps answers that there is a cycle. Generic types can unfold for ever. */
    private static final int MOST_STEPS = 500;

    /** What a type's declaration does not show: its subclasses or implementers, or what its closures capture. */
    private final Map<String, Map<String, Step>> hidden = new HashMap<>();

    /** @param mutable whether the way to the type passes a slot that can be stored to */
    private record Step(Type type, boolean mutable) {
        String key() {
            return (mutable ? "=" : " ") + type.symbol();
        }
    }

    /** Answers whether the objects that it describes can lie on a cycle. */
    boolean add(Entity.Descriptor descriptor) {
        if (descriptor instanceof Entity.ClosureDescriptor(Body body)) {
            Type type = body.routine().type();
            List<Step> captures = new ArrayList<>();
            for (Local capture : body.captures()) {
                follow(capture.type(), Layouts.livesInCell(capture), captures);
            }
            for (Step capture : captures) {
                hide(type, capture);
            }
            return leadsTo(type, captures);
        }
        if (descriptor instanceof Entity.TypeDescriptor(Type type) && !Layouts.isInert(type)) {
            if (type instanceof ClassType declared) {
                hideInAncestors(declared);
            }
            return leadsTo(type, slots(type, false));
        }
        return false;
    }

    private void hideInAncestors(ClassType type) {
        Step step = new Step(type, false);
        for (ClassType level = type.base(); level != null && !level.isRoot(); level = level.base()) {
            hide(level, step);
        }
        for (ClassType implemented : type.interfaces()) {
            hide(implemented, step);
        }
    }

    private void hide(Type owner, Step step) {
        if (!hidden.containsKey(owner.symbol())) {
            hidden.put(owner.symbol(), new LinkedHashMap<>());
        }
        hidden.getOrDefault(owner.symbol(), Map.of()).put(step.key(), step);
    }

    private boolean leadsTo(Type goal, List<Step> first) {
        String wanted = new Step(goal, true).key();
        Deque<Step> pending = new ArrayDeque<>(first);
        Set<String> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Step step = pending.remove();
            String key = step.key();
            if (key.equals(wanted) || seen.size() > MOST_STEPS || isObject(step.type())) {
                return true;
            }
            if (seen.add(key)) {
                pending.addAll(slots(step.type(), step.mutable()));
                for (Step next :
                        hidden.getOrDefault(step.type().symbol(), Map.of()).values()) {
                    pending.add(new Step(next.type(), step.mutable() || next.mutable()));
                }
            }
        }
        return false;
    }

    private static boolean isObject(Type type) {
        return type instanceof ClassType declared && declared.isRoot();
    }

    private static List<Step> slots(Type type, boolean mutable) {
        List<Step> steps = new ArrayList<>();
        if (type instanceof ArrayType array) {
            follow(array.element(), true, steps);
        } else if (type instanceof EnumType choice) {
            for (EnumType.Variant variant : choice.variants()) {
                for (Type part : variant.payload()) {
                    follow(part, mutable, steps);
                }
            }
        } else if (type instanceof ClassType declared) {
            for (ClassType level = declared; level != null; level = level.base()) {
                for (Field field : level.fields()) {
                    follow(field.type(), true, steps);
                }
            }
        }
        return steps;
    }

    private static void follow(Type type, boolean mutable, List<Step> steps) {
        if (!Layouts.isInert(type)) {
            steps.add(new Step(type, mutable));
        }
    }
}
