package weft.jit.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import weft.jit.hooks.Hooks;
import weft.jit.hooks.Site;
import weft.jit.hooks.TreePass;
import weft.jit.hooks.TreeRewriter;
import weft.jit.source.Source;
import weft.jit.syntax.parser.Grammar;
import weft.jit.tree.Confinement;
import weft.jit.tree.Program;

/** What the modules have registered. */
final class HookRegistry implements Hooks {
    final Set<String> annotations = new LinkedHashSet<>();
    final Map<String, VariableHook> variableHooks = new LinkedHashMap<>();
    final List<TreePass> passes = new ArrayList<>();
    final List<TreeRewriter> rewriters = new ArrayList<>();
    final List<Source> library = new ArrayList<>();
    final List<Consumer<Site>> functionProbes = new ArrayList<>();
    final List<Consumer<Site>> statementProbes = new ArrayList<>();
    final List<Function<Program, Confinement>> confinements = new ArrayList<>();
    Grammar grammar = new Grammar();

    @Override
    public void library(Source source) {
        library.add(source);
    }

    @Override
    public void onFunction(Consumer<Site> probe) {
        functionProbes.add(probe);
    }

    @Override
    public void onStatement(Consumer<Site> probe) {
        statementProbes.add(probe);
    }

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
    public void rewrite(TreeRewriter rewriter) {
        rewriters.add(rewriter);
    }

    @Override
    public void confine(Function<Program, Confinement> rules) {
        confinements.add(rules);
    }

    @Override
    public void pass(TreePass pass) {
        passes.add(pass);
    }
}
