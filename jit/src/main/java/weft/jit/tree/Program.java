package weft.jit.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.LibraryName;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.types.ClassType;
import weft.jit.types.Routine;
import weft.jit.types.Type;

/** What lowering and modules ask of the checker. Each answer is worked out on demand, and may throw a compile error. */
public interface Program {
    /**
     * The methods of a class that are found through its descriptor at run time.
     *
     * @param interfaces a table for each of the class's interfaces, in their order
     */
    record VirtualTables(
            List<Routine> virtuals,
            List<List<Routine>> interfaces,
            @Nullable Routine dispose,
            @Nullable Routine toStr) {}

    /** The body of a routine that is neither extern nor intrinsic. */
    Body body(Routine routine);

    VirtualTables virtualTables(ClassType type);

    /** For a struct or an enum that has a {@code to_str}, a function that calls it given the value's word. */
    @Nullable
    Routine ownText(Type type);

    /** The {@code to_str} methods of structs and enums that printing a value of the type may call. */
    List<Routine> printingMethodsWithin(Type type);

    /** Whether any module's {@link Confinement} confines the type. */
    boolean isConfined(Type type);

    /** A function of the library that is not generic. */
    Routine routine(LibraryName.OfFunction name);

    /** A function of the library's internal namespace that the library's own lx names, as in an annotation. */
    Routine internalRoutine(Name name);

    ClassType classNamed(LibraryName.OfClass name);

    long constant(LibraryName.OfConstant name);

    /** How a routine was declared; null for one that the compiler made, such as a closure's. */
    Decl.@Nullable Function declaration(Routine routine);

    Decl.ClassDecl declaration(ClassType type);
}
