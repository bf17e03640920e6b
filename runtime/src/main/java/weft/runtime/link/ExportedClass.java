package weft.runtime.link;

import weft.jit.abi.LibraryName;

/** The runtime's raw classes whose sizes Java needs. */
public enum ExportedClass implements LibraryName.OfClass, LibraryName.Exported {
    SITE("rt.Site"),
    UNWINDING("rt.Unwinding"),
    TASK_REPORT("rt.TaskReport"),
    TYPE_BALANCE("rt.TypeBalance"),
    MENTION_SEARCH("rt.MentionSearch");

    private final String symbol;

    ExportedClass(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
