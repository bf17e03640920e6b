package weft.tests.backend;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.jit.abi.RuntimeFunction;
import weft.jit.arm64.isa.Disassembler;
import weft.jit.arm64.isa.Insn;
import weft.jit.code.ColdRange;
import weft.jit.code.CompiledFunction;
import weft.jit.code.Frame;
import weft.jit.code.Site;

/** Holds one function's disassembly to docs/abi.md, following every path through it. It must not be naked. */
final class AbiRules {
    private static final int SLACK = 128;
    private static final Pattern NUMBER = Pattern.compile("#(-?\\w+)(?:, lsl #(\\d+))?");
    private static final Pattern REGISTER = Pattern.compile("([xwdvb])(\\d+).*");
    private static final Pattern WRITES_NOTHING =
            Pattern.compile("st.*|f?cmp|cmn|tst|cbn?z|tbn?z|b|b\\..*|bl?r|bl|ret");
    private static final Pattern WRITES_SECOND = Pattern.compile("(ld(add|clr|eor|set)|swp).*");

    /**
     * What is known before an instruction.
     *
     * @param depth how far sp is below where it was on entry, and {@code record} how far the frame record is, if any
     * @param checked the bytes that a check has made sure of
     * @param scratch the constant last put in x17, or the distance below sp that was put there
     */
    private record State(long depth, long record, long checked, long scratch) {}

    private final CompiledFunction code;
    private final ToIntFunction<String> needOf;
    private final String[] text;
    private final Map<Integer, String> symbols = new HashMap<>();
    private final Map<Integer, Site> sites = new HashMap<>();
    private final Map<Integer, State> states = new HashMap<>();
    private final Deque<Integer> work = new ArrayDeque<>();
    private final List<String> faults = new ArrayList<>();
    private int at;

    private AbiRules(CompiledFunction code, ToIntFunction<String> needOf) {
        this.code = code;
        this.needOf = needOf;
        text = new String[code.words().length];
        for (int i = 0; i < text.length; i++) {
            text[i] = Disassembler.text(code.words()[i]);
        }
        code.relocations().forEach(relocation -> symbols.put(relocation.offset() / Insn.BYTES, relocation.symbol()));
        code.sites().forEach(site -> sites.put(site.returnOffset() / Insn.BYTES - 1, site));
    }

    /** Answers a line for each breach. */
    static List<String> check(CompiledFunction code, ToIntFunction<String> needOf) {
        AbiRules rules = new AbiRules(code, needOf);
        rules.require(!code.patchable() || rules.text[0].equals("nop"), "a patchable function begins with nop");
        rules.reach(0, new State(0, 0, code.stackNeed(), 0));
        while (!rules.work.isEmpty()) {
            rules.at = rules.work.pop();
            rules.step(rules.states.getOrDefault(rules.at, new State(0, 0, 0, 0)));
        }
        int coldFrom = code.size();
        for (ColdRange range : code.coldRanges().reversed()) {
            rules.require(range.end() == coldFrom, "cold code comes last");
            coldFrom = range.start();
        }
        return rules.faults;
    }

    private void reach(int index, State state) {
        if (index < 0 || index >= text.length) {
            require(false, "control stays inside the function");
            return;
        }
        State known = states.get(index);
        require(
                known == null || (known.depth == state.depth && known.record == state.record),
                "paths agree on the frame");
        if (known == null || state.checked < known.checked) {
            states.put(index, state);
            work.push(index);
        }
    }

    private void step(State state) {
        String insn = text[at];
        String[] parts = insn.split(",? ", -1);
        require(!insn.contains("18") || !insn.matches(".*\\b[xw]18\\b.*"), "x18 is never touched");
        require(state.depth % 16 == 0, "sp is a multiple of 16");
        require(state.depth <= state.checked, "the stack is checked, or declared, before it is used");
        for (String register : written(parts)) {
            requireWritable(register, state);
        }
        switch (parts[0]) {
            case "ret" -> require(state.depth == 0, "the frame is popped before a return");
            case "brk" -> {}
            case "br" -> jumpTable(state);
            case "bl", "blr" -> call(state);
            case "b" -> {
                String symbol = symbols.getOrDefault(at, "");
                if (symbol.isEmpty()) {
                    reach(target(), state);
                } else if (symbol.equals(RuntimeFunction.CHECK_ENTRY.symbol())) {
                    slowCheck(state);
                } else {
                    require(symbol.equals(RuntimeFunction.CALLBACK_ENTRY.symbol()), "there are no tail calls");
                    require(state.depth == 0, "a thunk has no frame");
                }
            }
            case "b.ls", "b.hi" -> {
                boolean passesBelow = parts[0].equals("b.ls");
                reach(target(), passesBelow ? state : afterComparison(state));
                reach(at + 1, passesBelow ? afterComparison(state) : state);
            }
            default -> {
                if (Disassembler.branchDistance(code.words()[at]).isPresent()) {
                    reach(target(), state);
                }
                reach(at + 1, after(insn, state));
            }
        }
    }

    private static List<String> written(String[] parts) {
        if (parts.length < 2 || WRITES_NOTHING.matcher(parts[0]).matches()) {
            return List.of();
        }
        if (parts[0].equals("ldp")) {
            return List.of(parts[1], parts[2]);
        }
        return List.of(parts[WRITES_SECOND.matcher(parts[0]).matches() ? 2 : 1]);
    }

    private void requireWritable(String register, State state) {
        Matcher name = REGISTER.matcher(register);
        if (!name.matches()) {
            return;
        }
        boolean general = "xw".contains(name.group(1));
        int number = Integer.parseInt(name.group(2));
        require(!general || number != 28, "x28 is never written");
        require(
                !general || number < 29 || text[at].equals("mov x29, sp") || text[at].startsWith("ldp x29, x30"),
                "only prologues and epilogues write x29 and x30");
        require(general || number < 8 || number > 15, "d8-d15 are never written");
        if (general && number >= 19 && number <= 27) {
            int mask = code.frame().savedGeneral();
            require(state.record > 0 && (mask >> number & 1) != 0, "a callee-saved register is saved first");
        }
    }

    private State after(String insn, State s) {
        if (!insn.contains("sp") && !insn.contains("17")) {
            return s;
        } else if (insn.startsWith("stp x29, x30, [sp, #")) {
            requireSaves();
            return new State(s.depth - number(insn), s.depth - number(insn), s.checked, 0);
        } else if (insn.startsWith("ldp x29, x30, [sp], #")) {
            require(s.depth == s.record, "the record is popped from where it was pushed");
            return new State(s.depth - number(insn), 0, s.checked, 0);
        } else if (insn.equals("mov sp, x29")) {
            return new State(s.record, s.record, s.checked, 0);
        } else if (insn.startsWith("sub sp, sp, ")) {
            return new State(s.depth + (insn.endsWith("x17") ? s.scratch : number(insn)), s.record, s.checked, 0);
        } else if (insn.matches("mov [xw]17, #.*|sub x17, sp, #.*")) {
            return new State(s.depth, s.record, s.checked, number(insn));
        } else if (insn.matches("movk [xw]17, .*")) {
            return new State(s.depth, s.record, s.checked, s.scratch | number(insn));
        }
        require(!insn.matches("\\w+ sp, .*") || insn.startsWith("cmp"), "only prologues and epilogues move sp");
        return s;
    }

    /** The words after the push point x29 at the record and put each saved register where the unwinder looks. */
    private void requireSaves() {
        require(text[at + 1].equals("mov x29, sp"), "x29 points to the record");
        Map<String, Long> found = new HashMap<>();
        for (int i = at + 2; found.size() < code.frame().saved().size() && text[i].startsWith("st"); i++) {
            String[] parts = text[i].split(",? ", -1);
            found.put(parts[1], number(text[i]));
            if (parts[0].equals("stp")) {
                found.put(parts[2], number(text[i]) + Long.BYTES);
            }
        }
        for (Frame.Saved saved : code.frame().saved()) {
            String name = "x" + saved.number();
            require(found.getOrDefault(name, 0L) == saved.offset(), name + " is saved where the side table says");
        }
    }

    private State afterComparison(State s) {
        if (at < 2
                || !text[at - 2].equals("ldr x16, [x28]")
                || !text[at - 1].matches("cmp (sp|x17), x16")
                || s.depth != 0) {
            return s;
        }
        long aboveLimit = text[at - 1].equals("cmp x17, x16") ? s.scratch : 0;
        return new State(0, 0, Math.max(s.checked, aboveLimit + SLACK), 0);
    }

    private void slowCheck(State state) {
        require(state.depth == 0, "the check comes before the frame");
        require(text[at - 1].equals("adr x17, #8"), "the check is told where to come back to");
        long need = 0;
        for (int before = at - 2; before >= 0 && text[before].matches("movk? [xw]16, #.*"); before--) {
            need |= number(text[before]);
        }
        reach(at + 1, new State(0, 0, need, 0));
    }

    private void call(State state) {
        String callee = symbols.getOrDefault(at, "");
        require(state.record > 0, "a call is made inside a frame");
        require(state.depth - state.record == code.frame().bytesBelow(), "the side table gives sp from x29");
        require(state.depth + needOf.applyAsInt(callee) <= state.checked, "the check covers unchecked callees");
        Site site = sites.get(at);
        require(site != null, "a call has a site");
        if (site != null && site.hasLandingPad()) {
            reach(site.landingPad() / Insn.BYTES, state);
        }
        reach(at + 1, state);
    }

    private void jumpTable(State state) {
        require(text[at - 5].startsWith("adr x16"), "there are no tail calls");
        long entries = number(text[text[at - 7].startsWith("cmp") ? at - 7 : at - 8]);
        for (int entry = 1; entry <= entries; entry++) {
            reach(at + entry, state);
        }
    }

    private int target() {
        return at + (int) Disassembler.branchDistance(code.words()[at]).orElseThrow() / Insn.BYTES;
    }

    private static long number(String insn) {
        Matcher found = NUMBER.matcher(insn);
        if (!found.find()) {
            return 0;
        }
        return Long.decode(found.group(1)) << (found.group(2) == null ? 0 : Integer.parseInt(found.group(2)));
    }

    private void require(boolean holds, String rule) {
        if (!holds) {
            faults.add("%s+%#x `%s`: %s".formatted(code.symbol(), at * Insn.BYTES, text[at], rule));
        }
    }
}
