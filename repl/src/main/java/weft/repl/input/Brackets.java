package weft.repl.input;

import weft.jit.syntax.lexer.TextBlock;

/**
 * Follows the brackets of a text outside its strings and comments, a line at a time. Unlike the lexer it keeps its
 * place between lines and accepts anything, so a long or a wrong input is still found whole, in linear time.
 */
public final class Brackets {
    /** What the lexer passes over. Any other character is code, if only to be refused. */
    private static final String BLANKS = " \t\f";

    private static final String DELIMITERS = BLANKS + "()[]{};\"'";

    private int braces;
    private int others;
    private boolean inComment;
    /** How many text blocks are open, and whether the outermost is interpolated, and so may hold others. */
    private int textBlocks;

    private boolean interpolated;
    /** The last line that held code, and where in it the code ends. */
    private String lastLine = "";

    private int lastEnd;

    public static Brackets of(String text) {
        Brackets brackets = new Brackets();
        text.lines().forEach(brackets::add);
        return brackets;
    }

    /** Answers the line from its first code on, which is empty if it has none. */
    String add(String line) {
        int first = line.length();
        int at = 0;
        while (at < line.length()) {
            if (textBlocks > 0) {
                int end = TextBlock.afterQuotes(line, at);
                if (end < 0) {
                    break;
                }
                textBlocks += interpolated && TextBlock.opensInner(line, end) ? 1 : -1;
                first = Math.min(first, end - 1);
                at = end;
                lastLine = line;
                lastEnd = at;
            } else if (inComment) {
                int end = line.indexOf("*/", at);
                inComment = end < 0;
                at = inComment ? line.length() : end + 2;
            } else if (line.startsWith("//", at)) {
                break;
            } else if (line.startsWith("/*", at)) {
                inComment = true;
                at += 2;
            } else if (BLANKS.indexOf(line.charAt(at)) >= 0) {
                at++;
            } else {
                first = Math.min(first, at);
                at = code(line, at);
                lastLine = line;
                lastEnd = at;
            }
        }
        return line.substring(first);
    }

    /** How many brackets of any kind are open. */
    public int depth() {
        return braces + others;
    }

    /** A text block counts as a block. */
    boolean inBlockOrComment() {
        return braces > 0 || inComment || inTextBlock();
    }

    public boolean inTextBlock() {
        return textBlocks > 0;
    }

    public boolean hasCode() {
        return lastEnd > 0;
    }

    /** Whether the code ends as it would have to in a file. */
    public boolean isTerminated() {
        return endsWith(';') || endsWith('}');
    }

    boolean endsWith(char c) {
        return hasCode() && lastLine.charAt(lastEnd - 1) == c;
    }

    /** The word or the run of symbols with which the code ends. It is empty after a bracket, a quote or a semicolon. */
    String lastToken() {
        int start = lastEnd;
        while (start > 0
                && DELIMITERS.indexOf(lastLine.charAt(start - 1)) < 0
                && isWordPart(start - 1) == isWordPart(lastEnd - 1)) {
            start--;
        }
        return lastLine.substring(start, lastEnd);
    }

    private boolean isWordPart(int at) {
        return Character.isJavaIdentifierPart(lastLine.charAt(at));
    }

    private int code(String line, int at) {
        switch (line.charAt(at)) {
            case '{' -> braces++;
            case '}' -> braces = Math.max(0, braces - 1);
            case '(', '[' -> others++;
            case ')', ']' -> others = Math.max(0, others - 1);
            case '"', '\'' -> {
                if (!line.startsWith(TextBlock.QUOTES, at)) {
                    return afterQuoted(line, at);
                }
                textBlocks = 1;
                interpolated = TextBlock.isInterpolated(line, at);
                return at + TextBlock.QUOTES.length();
            }
            default -> {}
        }
        return at + 1;
    }

    /** A quote that is never closed counts as an ordinary character, so that the brackets after it still balance. */
    private static int afterQuoted(String line, int open) {
        int at = open + 1;
        while (at < line.length() && line.charAt(at) != line.charAt(open)) {
            at += line.charAt(at) == '\\' ? 2 : 1;
        }
        return at < line.length() ? at + 1 : open + 1;
    }
}
