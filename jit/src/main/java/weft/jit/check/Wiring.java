package weft.jit.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.check.body.Bodies;
import weft.jit.check.body.Functions;
import weft.jit.check.body.TopLevel;
import weft.jit.check.call.ArgumentInference;
import weft.jit.check.call.ArgumentMatcher;
import weft.jit.check.call.CallTargets;
import weft.jit.check.call.Defaults;
import weft.jit.check.call.ForwardedCalls;
import weft.jit.check.call.Invocations;
import weft.jit.check.call.MemberLookup;
import weft.jit.check.declaration.Declarations;
import weft.jit.check.declaration.Definitions;
import weft.jit.check.declaration.Modifiers;
import weft.jit.check.dependency.Changes;
import weft.jit.check.dependency.DependencyGraph;
import weft.jit.check.dependency.EntryPoints;
import weft.jit.check.dependency.Forwarders;
import weft.jit.check.dependency.FunctionValues;
import weft.jit.check.dependency.LiveClosures;
import weft.jit.check.dependency.Rebindings;
import weft.jit.check.dependency.Recorder;
import weft.jit.check.dependency.Report;
import weft.jit.check.dependency.Revisions;
import weft.jit.check.expression.Branches;
import weft.jit.check.expression.Builtins;
import weft.jit.check.expression.Calls;
import weft.jit.check.expression.Closures;
import weft.jit.check.expression.ConstantExpressions;
import weft.jit.check.expression.Conversions;
import weft.jit.check.expression.Creations;
import weft.jit.check.expression.EarlyReturns;
import weft.jit.check.expression.Expressions;
import weft.jit.check.expression.InitialValues;
import weft.jit.check.expression.Matches;
import weft.jit.check.expression.Members;
import weft.jit.check.expression.Names;
import weft.jit.check.expression.Operators;
import weft.jit.check.expression.OwnOperators;
import weft.jit.check.expression.Panics;
import weft.jit.check.expression.PatternTests;
import weft.jit.check.expression.Places;
import weft.jit.check.expression.Printing;
import weft.jit.check.expression.StructValues;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.function.StatementChecker;
import weft.jit.check.initialisation.Initialisation;
import weft.jit.check.pattern.Patterns;
import weft.jit.check.program.CallGraph;
import weft.jit.check.program.CheckedProgram;
import weft.jit.check.program.Inspections;
import weft.jit.check.program.Redirects;
import weft.jit.check.program.Roots;
import weft.jit.check.program.TreeRules;
import weft.jit.check.query.Descriptions;
import weft.jit.check.query.Lookups;
import weft.jit.check.routine.BodyCache;
import weft.jit.check.routine.ClassTables;
import weft.jit.check.routine.PrintingMethods;
import weft.jit.check.routine.Routines;
import weft.jit.check.scope.ForwardReferences;
import weft.jit.check.scope.HidingVariants;
import weft.jit.check.scope.Inclusions;
import weft.jit.check.scope.Mode;
import weft.jit.check.scope.Namespaces;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.SymbolGenerator;
import weft.jit.check.scope.UndoLog;
import weft.jit.check.session.DerivedConstants;
import weft.jit.check.session.FreeFunctions;
import weft.jit.check.session.InternalInputs;
import weft.jit.check.session.PendingFunctions;
import weft.jit.check.session.Redefinitions;
import weft.jit.check.session.Reviser;
import weft.jit.check.session.StaleCode;
import weft.jit.check.session.UnreachableGlobals;
import weft.jit.check.statement.Appends;
import weft.jit.check.statement.Assignments;
import weft.jit.check.statement.Benchmarks;
import weft.jit.check.statement.Echoes;
import weft.jit.check.statement.Globals;
import weft.jit.check.statement.Loops;
import weft.jit.check.statement.Probes;
import weft.jit.check.statement.Sites;
import weft.jit.check.statement.Statements;
import weft.jit.check.statement.Unpacking;
import weft.jit.check.statement.Variables;
import weft.jit.check.typing.Comparability;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.Types;
import weft.jit.hooks.Site;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.tree.Body;
import weft.jit.tree.Term;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/**
 * Makes the checker's parts, each after those that it is given. Only {@link Checker} sees this object.
 *
 * <p>Five dependencies point the other way, because the language is recursive. Each is a narrow interface, which the members
 * at the end of this class forward to a part that is made later. No constructor may call one.
 */
final class Wiring {
    final UndoLog undoLog;
    final Namespaces namespaces;
    final Inclusions inclusions;
    final HidingVariants hidingVariants;
    final Routines routines;
    final BodyCache bodyCache;
    final Initialisation initialisation;
    final EntryPoints entryPoints;
    final LiveClosures liveClosures;
    final CheckedProgram checkedProgram;
    final Roots roots;
    final Redefinitions redefinitions;
    final InternalInputs internalInputs;
    final Descriptions descriptions;
    final Lookups lookups;
    final Inputs inputs;
    final LibraryContents libraryContents;

    private final ConstantExpressions constantExpressions;
    private final Expressions expressions;
    private final Statements statements;
    private final Bodies bodies;

    Wiring(HookRegistry hooks) {
        ExpressionChecker nestedExpressions = new NestedExpressions();
        StatementChecker nestedStatements = new NestedStatements();

        undoLog = new UndoLog();
        Mode mode = new Mode();
        SymbolGenerator symbolGenerator = new SymbolGenerator();
        ForwardReferences forwardReferences = new ForwardReferences();
        namespaces = new Namespaces(undoLog, forwardReferences);
        inclusions = namespaces.inclusions();
        hidingVariants = new HidingVariants(mode);

        Types types = new Types(namespaces, this::evaluate);
        Methods methods = new Methods(types);

        routines = new Routines(mode, types);
        ClassTables classTables = new ClassTables(routines, methods);
        bodyCache = new BodyCache(undoLog);

        PrintingMethods printingMethods = new PrintingMethods(methods, classTables);
        initialisation = new Initialisation(mode, bodyCache, classTables, printingMethods);

        entryPoints = new EntryPoints(undoLog, routines);
        Forwarders forwarders = new Forwarders(mode, namespaces, symbolGenerator, undoLog, routines, entryPoints);
        DependencyGraph graph = new DependencyGraph(undoLog);
        Revisions revisions = new Revisions(mode, undoLog, bodyCache, routines, entryPoints, forwarders);
        liveClosures = new LiveClosures(undoLog, entryPoints, graph, revisions);
        Rebindings rebindings = new Rebindings(undoLog, graph);
        Report report = new Report();
        Recorder recorder = new Recorder(mode, graph, liveClosures);
        Changes changes = new Changes(namespaces, undoLog, graph, liveClosures, rebindings, recorder, report);
        FunctionValues functionValues = new FunctionValues(
                inclusions, mode, namespaces, symbolGenerator, undoLog, routines, liveClosures, revisions);

        CallTargets callTargets = new CallTargets(routines, revisions);
        Defaults defaults =
                new Defaults(forwardReferences, symbolGenerator, routines, nestedExpressions, recorder, callTargets);
        ArgumentMatcher argumentMatcher =
                new ArgumentMatcher(namespaces, routines, nestedExpressions, callTargets, defaults);
        ArgumentInference argumentInference = new ArgumentInference(nestedExpressions, argumentMatcher);
        ForwardedCalls forwardedCalls =
                new ForwardedCalls(mode, routines, entryPoints, forwarders, graph, callTargets, defaults);
        MemberLookup memberLookup = new MemberLookup(methods);
        Invocations invocations = new Invocations(
                namespaces,
                types,
                methods,
                classTables,
                routines,
                recorder,
                argumentInference,
                argumentMatcher,
                callTargets,
                forwardedCalls,
                memberLookup);

        Patterns patterns = new Patterns(types, nestedExpressions, hidingVariants);

        Conversions conversions = new Conversions(invocations);
        Printing printing = new Printing(types, nestedExpressions, invocations, conversions);
        Creations creations =
                new Creations(types, routines, nestedExpressions, argumentInference, argumentMatcher, callTargets);
        StructValues structValues = new StructValues(
                types, routines, classTables, nestedExpressions, argumentInference, argumentMatcher, conversions);
        Closures closures =
                new Closures(types, bodyCache, this::bodyOf, nestedStatements, functionValues, recorder, callTargets);
        Names names = new Names(
                mode,
                namespaces,
                methods,
                types,
                nestedExpressions,
                nestedStatements,
                closures,
                creations,
                hidingVariants);
        Branches branches = new Branches(types, nestedExpressions, conversions);
        EarlyReturns earlyReturns = new EarlyReturns(types, nestedExpressions, conversions);
        PatternTests patternTests = new PatternTests(types, nestedExpressions, nestedStatements, patterns);
        Matches matches = new Matches(nestedExpressions, nestedStatements, patterns, branches, patternTests);
        Members members = new Members(nestedExpressions, memberLookup, invocations, names);
        Places places = new Places(methods, nestedExpressions, callTargets, invocations, names);
        Comparability comparability = new Comparability(methods);
        Operators operators = new Operators(
                nestedExpressions,
                invocations,
                conversions,
                places,
                comparability,
                new OwnOperators(methods, routines, invocations));
        Builtins builtins = new Builtins(
                this::evaluate, nestedExpressions, argumentMatcher, callTargets, printing, comparability, operators);
        Calls calls = new Calls(
                methods,
                nestedExpressions,
                argumentMatcher,
                invocations,
                builtins,
                creations,
                structValues,
                names,
                new Panics(nestedExpressions, invocations, conversions, operators));
        expressions = new Expressions(
                types,
                nestedStatements,
                branches,
                calls,
                closures,
                conversions,
                creations,
                earlyReturns,
                matches,
                patternTests,
                members,
                names,
                operators,
                places,
                printing,
                structValues);
        constantExpressions = new ConstantExpressions(types, expressions);
        InitialValues initialValues = new InitialValues(types, expressions, conversions, creations);

        Definitions definitions = new Definitions(
                inclusions,
                mode,
                symbolGenerator,
                undoLog,
                this::evaluate,
                types,
                changes,
                rebindings,
                recorder,
                this::catchUp);
        Modifiers modifiers = new Modifiers(hooks.annotations);
        Declarations declarations = new Declarations(
                forwardReferences, inclusions, namespaces, methods, initialValues, definitions, modifiers);

        Appends appends = new Appends(namespaces, expressions, callTargets, invocations, operators);
        Benchmarks benchmarks = new Benchmarks(invocations);
        Globals globals = new Globals(
                inclusions,
                mode,
                symbolGenerator,
                undoLog,
                initialisation,
                rebindings,
                report,
                invocations,
                definitions);
        Echoes echoes = new Echoes(namespaces, expressions, invocations, printing, globals);
        Variables variables = new Variables(
                undoLog, nestedStatements, initialValues, benchmarks, echoes, globals, hooks.variableHooks);
        Loops loops = new Loops(methods, expressions, nestedStatements, invocations, patternTests, places, variables);
        Assignments assignments =
                new Assignments(methods, routines, expressions, invocations, conversions, operators, places, appends);
        Unpacking unpacking = new Unpacking(expressions, invocations, places, assignments, variables);
        Probes probes = new Probes(nestedStatements, hooks.functionProbes, hooks.statementProbes);
        Sites sites = new Sites(
                mode, types, expressions, nestedStatements, closures, definitions, globals, variables, hooks::grammar);
        statements = new Statements(
                expressions,
                invocations,
                conversions,
                definitions,
                assignments,
                benchmarks,
                loops,
                matches,
                patternTests,
                earlyReturns,
                probes,
                sites,
                unpacking,
                variables);

        Functions functions =
                new Functions(classTables, expressions, statements, callTargets, defaults, conversions, initialValues);
        bodies = new Bodies(bodyCache, routines, graph, recorder, functions);
        TopLevel topLevel = new TopLevel(
                namespaces, symbolGenerator, statements, rebindings, recorder, callTargets, echoes, globals, probes);

        checkedProgram = new CheckedProgram(
                bodies, namespaces, types, printingMethods, routines, classTables, hooks.confinements);
        TreeRules treeRules = new TreeRules(hooks.passes);
        Inspections inspections = new Inspections(mode, entryPoints, graph, bodies, checkedProgram, treeRules);
        roots = new Roots(types, classTables, routines, recorder, defaults);
        Redirects redirects =
                new Redirects(undoLog, classTables, routines, changes, entryPoints, report, revisions, inspections);
        CallGraph callGraph = new CallGraph(mode, bodyCache, routines, bodies, inspections, redirects);

        DerivedConstants derivedConstants = new DerivedConstants(undoLog, changes, graph, report);
        PendingFunctions pendingFunctions = new PendingFunctions(undoLog, routines, graph, bodies, callGraph, roots);
        FreeFunctions freeFunctions = new FreeFunctions(
                mode,
                undoLog,
                routines,
                changes,
                entryPoints,
                forwarders,
                graph,
                report,
                revisions,
                definitions,
                callGraph,
                redirects,
                roots,
                pendingFunctions);
        Reviser reviser = new Reviser(
                routines, entryPoints, recorder, revisions, closures, bodies, callGraph, inspections, redirects);
        StaleCode staleCode = new StaleCode(
                bodyCache,
                changes,
                entryPoints,
                graph,
                liveClosures,
                report,
                revisions,
                freeFunctions,
                reviser,
                checkedProgram);
        redefinitions = new Redefinitions(
                changes,
                graph,
                liveClosures,
                rebindings,
                recorder,
                report,
                redirects,
                derivedConstants,
                freeFunctions,
                staleCode);
        UnreachableGlobals unreachableGlobals =
                new UnreachableGlobals(entryPoints, graph, rebindings, revisions, checkedProgram);
        internalInputs = new InternalInputs(
                bodyCache, changes, liveClosures, rebindings, topLevel, redefinitions, unreachableGlobals);

        descriptions = new Descriptions(methods, expressions);
        lookups = new Lookups(namespaces, methods, types, routines, revisions);

        libraryContents = new LibraryContents(namespaces, methods, types, declarations, modifiers, bodies, roots);
        inputs = new Inputs(
                mode,
                bodyCache,
                initialisation,
                rebindings,
                report,
                declarations,
                topLevel,
                callGraph,
                inspections,
                roots,
                redefinitions);
    }

    /** A type may hold a constant expression. */
    private Term evaluate(Scope scope, Expr expression, @Nullable TypeExpr type) {
        return constantExpressions.evaluate(scope, expression, type);
    }

    /** A function that is used as a value is a closure, whose term holds its body. */
    private Body bodyOf(Routine routine) {
        return bodies.bodyOf(routine);
    }

    /** A declaration in the middle of an input may need earlier code to be checked again first. */
    private void catchUp() {
        redefinitions.catchUp();
    }

    /** An expression holds expressions. */
    private final class NestedExpressions implements ExpressionChecker {
        @Override
        public Term check(FunctionContext cx, Expr expression, @Nullable Type wanted) {
            return expressions.check(cx, expression, wanted);
        }

        @Override
        public Term as(FunctionContext cx, Expr expression, Type type) {
            return expressions.as(cx, expression, type);
        }

        @Override
        public Meaning meaning(FunctionContext cx, Expr expression, @Nullable Type wanted) {
            return expressions.meaning(cx, expression, wanted);
        }

        @Override
        public Term reference(FunctionContext cx, Expr.Ref ref) {
            return expressions.reference(cx, ref);
        }

        @Override
        public Term closure(
                FunctionContext cx,
                Expr.Lambda lambda,
                List<@Nullable Type> parameters,
                List<Boolean> refs,
                @Nullable Type result) {
            return expressions.closure(cx, lambda, parameters, refs, result);
        }
    }

    /** A statement or a closure holds statements. */
    private final class NestedStatements implements StatementChecker {
        @Override
        public void check(FunctionContext cx, Stmt statement) {
            statements.check(cx, statement);
        }

        @Override
        public void all(FunctionContext cx, List<Stmt> statements) {
            Wiring.this.statements.all(cx, statements);
        }

        @Override
        public void functionBody(FunctionContext cx, Stmt.Block block, String name) {
            statements.functionBody(cx, block, name);
        }

        @Override
        public Site site(FunctionContext cx, Span span) {
            return statements.site(cx, span);
        }
    }
}
