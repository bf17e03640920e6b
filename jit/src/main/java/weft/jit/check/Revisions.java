package weft.jit.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.jit.escape.Escapes;
import weft.jit.tree.Program;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;
import weft.jit.types.Symbols;

/** Checks a stale routine's text again, under the newest definitions, to make a revision that takes its place. */
final class Revisions {
    private final World world;
    private final Redefinitions redefinitions;
    private final Map<Routine, Routine> originals = new HashMap<>();
    private final Map<Routine, List<Routine>> revised = new HashMap<>();
    private final Set<Routine> withFixedCallers = new HashSet<>();
    private int count;

    Revisions(World world, Redefinitions redefinitions) {
        this.world = world;
        this.redefinitions = redefinitions;
    }

    Routine latestOf(Routine original) {
        return revised.getOrDefault(original, List.of(original)).getLast();
    }

    /** Every routine that has been made from the same text as this one. */
    List<Routine> versionsOf(Routine routine) {
        Routine original = originalOf(routine);
        List<Routine> all = new ArrayList<>(List.of(original));
        all.addAll(revised.getOrDefault(original, List.of()));
        return all;
    }

    Routine originalOf(Routine routine) {
        return originals.getOrDefault(routine, routine);
    }

    /** The version of a routine that code in this scope is to call. The library's code is never checked again. */
    Routine called(Scope from, Routine routine) {
        if (!world.session || routine.is(Routine.Trait.LIBRARY) || routine.is(Routine.Trait.EXTERN)) {
            return routine;
        }
        if (from.namespace.library) {
            return calledForGood(routine);
        }
        from.relyOn(new Fact.Reaches(redefinitions.entries.keyOf(routine)));
        return latestOf(routine);
    }

    /** Notes a call from code that is never checked again. */
    Routine calledForGood(Routine routine) {
        if (world.session && !routine.is(Routine.Trait.LIBRARY)) {
            withFixedCallers.add(originalOf(routine));
        }
        return routine;
    }

    boolean isCalledForGood(Routine routine) {
        return withFixedCallers.contains(originalOf(routine));
    }

    /** Whether it has code, or will have once this input is compiled. A closure has if the code around it does. */
    boolean isCompiled(Dependent dependent) {
        return dependent.outermost().subject instanceof Dependent.Code(Routine routine, Closures.Lambda _)
                && (routine.is(Routine.Trait.CLOSURE) || world.bodies.isCompiled(routine));
    }

    /** Whether it is what the program now says. A closure's text is, until {@link LiveClosures} forgets it. */
    boolean isWanted(Routine routine) {
        if (routine.is(Routine.Trait.CLOSURE)) {
            return routine.is(Routine.Trait.PATCHABLE) && redefinitions.entries.isNewest(routine);
        }
        Routines.Origin origin = world.routines.origin(routine);
        ClassType owner = origin.scope().enclosingClass();
        Symbol.Function function = origin.function();
        boolean current;
        if (owner != null) {
            Symbol.Generic generic = ClassDefinition.of(owner).generic;
            current = generic.scope().namespace.members.get(generic.name().text()) == generic;
        } else {
            current = function == null ? redefinitions.forwarders.isCurrent(originalOf(routine)) : function.isCurrent();
        }
        return current && latestOf(originalOf(routine)) == routine;
    }

    /** Whether this is a closure that is gone once the call to which it was passed has ended. */
    boolean isTemporary(Dependent dependent) {
        Dependent.Argument argument = dependent.passedAs;
        return argument != null && !Escapes.keeps(world, argument.callee(), argument.index());
    }

    /** The class of a method or a constructor; else null. */
    @Nullable
    ClassType ownerOf(Routine routine) {
        return routine.is(Routine.Trait.CLOSURE)
                ? null
                : world.routines.origin(routine).scope().enclosingClass();
    }

    /** Whether a method has callers that cannot be compiled again: its class's tables, or the library's code. */
    boolean hasFixedCallers(Routine routine) {
        Routine original = originalOf(routine);
        ClassType owner = ownerOf(original);
        if (owner == null) {
            return false;
        }
        return isCalledForGood(original)
                || owner.descendants().stream().map(world::behaviour).anyMatch(tables -> holds(tables, original));
    }

    private static boolean holds(Program.Behaviour tables, Routine method) {
        return tables.virtuals().contains(method)
                || tables.interfaces().stream().anyMatch(table -> table.contains(method))
                || method == tables.dispose()
                || method == tables.toStr();
    }

    /** The revision is installed unless there are problems. */
    void revise(Dependent dependent, Dependent.Code stale, Problems problems) {
        Routine old = stale.routine();
        Routine original = originalOf(old);
        Entries entries = redefinitions.entries;
        Routine revision = old.revised(Symbols.generation(original.symbol(), ++count));
        if (entries.isNewest(old)) {
            entries.install(old);
        }
        entries.setKey(revision, entries.keyOf(old));
        world.journal.put(originals, revision, original);
        world.journal.add(revised, original, revision);
        if (stale.lambda() != null) {
            stale.lambda().checkAgain(revision);
            Objects.requireNonNull(redefinitions.dependentOf(revision)).passedAs = dependent.passedAs;
        } else {
            world.routines.register(revision, world.routines.origin(old));
        }
        if (!old.is(Routine.Trait.CLOSURE)) {
            world.bodies.complete(List.of(new Bodies.Use(revision, old.span())), problems);
            return;
        }
        if (stale.lambda() == null) {
            redefinitions.inspections.inspect(world.bodies.own(revision));
        }
        // A closure is inspected as a part of the function around it, when that is asked to accept the new body.
        world.bodies.complete(world.bodies.usesOf(revision), problems);
        if (problems.failures() == 0) {
            entries.install(revision);
        }
    }
}
