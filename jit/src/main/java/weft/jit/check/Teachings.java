package weft.jit.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.TreePass;
import weft.jit.syntax.Grammar;

/** What the modules have registered. */
final class Teachings implements Hooks {
    final Set<String> annotations = new LinkedHashSet<>();
    final Map<String, VariableHook> variableHooks = new LinkedHashMap<>();
    final List<TreePass> passes = new ArrayList<>();
    Grammar grammar = new Grammar();

    @Override
    public Grammar grammar() {
        return grammar;
    }

    @Override
    public void annotation(String name) {
        annotations.add(name);
    }

    @Override
    public void variableAnnotation(String name, VariableHook hook) {
        variableHooks.put(name, hook);
    }

    @Override
    public void pass(TreePass pass) {
        passes.add(pass);
    }
}
