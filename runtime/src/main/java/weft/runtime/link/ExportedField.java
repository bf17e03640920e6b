package weft.runtime.link;

import weft.jit.abi.LibraryName;

/** The fields of the runtime's raw classes that Java reads or writes. */
public enum ExportedField implements LibraryName.OfField, LibraryName.Exported {
    SITE_RETURN_OFFSET("rt.Site.return_offset", "u32"),
    SITE_LANDING_OFFSET("rt.Site.landing_offset", "u32"),
    SITE_SAVED("rt.Site.saved", "u32"),
    SITE_BYTES_BELOW("rt.Site.bytes_below", "u32"),

    REGISTERS_INTEGERS("rt.Registers.integers", "u64[]"),

    UNWINDING_CANCELLATION("rt.Unwinding.cancellation", "bool"),
    UNWINDING_MESSAGE("rt.Unwinding.message", "uptr"),
    UNWINDING_DETAIL("rt.Unwinding.detail", "uptr"),
    UNWINDING_DEPTH("rt.Unwinding.depth", "i64"),

    EVENT_KIND("rt.Event.kind", "i64"),
    EVENT_FIRST("rt.Event.first", "uptr"),
    EVENT_SECOND("rt.Event.second", "uptr"),
    EVENT_THIRD("rt.Event.third", "uptr"),

    METER_WALL("rt.Meter.wall", "i64"),
    METER_CPU("rt.Meter.cpu", "i64"),
    METER_ALLOCATIONS("rt.Meter.allocations", "i64"),
    METER_HEAP("rt.Meter.heap", "i64"),

    TASK_REPORT_ID("rt.TaskReport.id", "i64"),
    TASK_REPORT_NAME("rt.TaskReport.name", "uptr"),
    TASK_REPORT_ACTIVITY("rt.TaskReport.activity", "i64"),
    TASK_REPORT_REASON("rt.TaskReport.reason", "i64"),
    TASK_REPORT_OBJECT("rt.TaskReport.object", "uptr"),
    TASK_REPORT_HOLDER("rt.TaskReport.holder", "i64"),
    TASK_REPORT_DEPTH("rt.TaskReport.depth", "i64"),
    TASK_REPORT_FRAMES("rt.TaskReport.frames", "uptr[]"),

    DEADLOCK_KIND("rt.Deadlock.kind", "i64"),
    DEADLOCK_COUNT("rt.Deadlock.count", "i64"),
    DEADLOCK_TEXT("rt.Deadlock.text", "u8[]"),

    TYPE_BALANCE_TYPE("rt.TypeBalance.type", "TypeInfo"),
    TYPE_BALANCE_BALANCE("rt.TypeBalance.balance", "i64"),

    TYPE_INFO_NAME("rt.TypeInfo.name", "uptr"),

    MENTION_SEARCH_CODE("rt.MentionSearch.code", "uptr"),
    MENTION_SEARCH_CODE_END("rt.MentionSearch.code_end", "uptr"),
    MENTION_SEARCH_CONSTANTS("rt.MentionSearch.constants", "uptr"),
    MENTION_SEARCH_CONSTANTS_END("rt.MentionSearch.constants_end", "uptr"),
    MENTION_SEARCH_GLOBALS("rt.MentionSearch.globals", "uptr"),
    MENTION_SEARCH_GLOBALS_END("rt.MentionSearch.globals_end", "uptr"),
    MENTION_SEARCH_HIGHEST_CODE("rt.MentionSearch.highest_code", "uptr"),
    MENTION_SEARCH_HIGHEST_CONSTANT("rt.MentionSearch.highest_constant", "uptr"),
    MENTION_SEARCH_MARKS("rt.MentionSearch.marks", "uptr");

    private final String symbol;
    private final String type;

    ExportedField(String symbol, String type) {
        this.symbol = symbol;
        this.type = type;
    }

    @Override
    public String symbol() {
        return symbol;
    }

    @Override
    public String type() {
        return type;
    }
}
