package weft.jit.syntax.parser;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.jit.source.Source;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.lexer.Lexer;
import weft.jit.syntax.rules.SyntaxRules;

/** A function's block. The library's are parsed when first asked for, since a program needs few of them. */
final class FunctionBody implements Supplier<Stmt.Block> {
    private record Unparsed(Grammar grammar, Source source, Lexer lexer, SyntaxRules syntax) {}

    private final @Nullable Unparsed unparsed;
    private Stmt.@Nullable Block block;

    FunctionBody(Stmt.Block block) {
        this.unparsed = null;
        this.block = block;
    }

    FunctionBody(TokenStream around, Lexer lexer) {
        this.unparsed = new Unparsed(around.parse.grammar, around.source, lexer, around.syntax);
    }

    @Override
    public Stmt.Block get() {
        if (block == null) {
            Unparsed text = Objects.requireNonNull(unparsed);
            ParseState parse = new ParseState(text.grammar(), text.source(), null);
            block = Parser.read(
                    new TokenStream(parse, text.source(), text.lexer().copy(), text.syntax()), Reader::block);
        }
        return block;
    }
}
