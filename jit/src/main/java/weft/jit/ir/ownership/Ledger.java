package weft.jit.ir.ownership;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.ir.Block;
import weft.jit.ir.Function;
import weft.jit.ir.Instruction;
import weft.jit.ir.Op;
import weft.jit.ir.ValueType;

/**
 * How many counts a function holds on each of its references, at one point. Each reference and frame slot has an
 * account. Changes to any other value are ignored, since constants and words have no counts.
 *
 * <p>A ledger never changes. There is one for every instruction, and a function may hold thousands of counts, so the
 * accounts are in pages, and equal pages are one object. A change or a comparison then costs about the square root of the
 * number of accounts.
 */
final class Ledger {
    /** The count of a reference that is known to be null, which may be retained and released any number of times. */
    static final int ANY = Integer.MAX_VALUE;

    private static final int NO_ACCOUNT = -1;

    private static final class Page {
        final int[] counts;
        final boolean overdrawn;

        Page(int[] counts) {
            this.counts = counts;
            boolean negative = false;
            for (int count : counts) {
                negative |= count < 0;
            }
            overdrawn = negative;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Page page && Arrays.equals(counts, page.counts);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(counts);
        }
    }

    /** What all the ledgers of a function share. */
    private static final class Accounts {
        final List<Instruction> values = new ArrayList<>();
        final Map<Page, Page> pages = new HashMap<>();
        final int[] numbersById;
        final int pageSize;

        Accounts(Function function) {
            numbersById = new int[function.instructionLimit()];
            Arrays.fill(numbersById, NO_ACCOUNT);
            for (Block block : function.blocks()) {
                block.phis().forEach(this::open);
                block.instructions().forEach(this::open);
            }
            pageSize = 1 + (int) Math.sqrt(values.size());
        }

        private void open(Instruction it) {
            if (it.type() == ValueType.REF || it.op() == Op.FRAME_SLOT) {
                numbersById[it.id()] = values.size();
                values.add(it);
            }
        }

        Page pageOf(int[] counts) {
            return pages.computeIfAbsent(new Page(counts), page -> page);
        }
    }

    private final Accounts accounts;
    private final Page[] pages;

    private Ledger(Accounts accounts, Page[] pages) {
        this.accounts = accounts;
        this.pages = pages;
    }

    static Ledger emptyFor(Function function) {
        Accounts accounts = new Accounts(function);
        Page[] pages = new Page[Math.ceilDiv(accounts.values.size(), accounts.pageSize)];
        Arrays.fill(pages, accounts.pageOf(new int[accounts.pageSize]));
        return new Ledger(accounts, pages);
    }

    boolean hasReferences() {
        return accounts.values.stream().anyMatch(value -> value.type() == ValueType.REF);
    }

    int countOf(Instruction value) {
        int number = accounts.numbersById[value.id()];
        return number == NO_ACCOUNT ? 0 : pages[number / accounts.pageSize].counts[number % accounts.pageSize];
    }

    Ledger with(Instruction value, int count) {
        int number = accounts.numbersById[value.id()];
        if (number == NO_ACCOUNT || countOf(value) == count) {
            return this;
        }
        int[] counts = pages[number / accounts.pageSize].counts.clone();
        counts[number % accounts.pageSize] = count;
        Page[] changed = pages.clone();
        changed[number / accounts.pageSize] = accounts.pageOf(counts);
        return new Ledger(accounts, changed);
    }

    Ledger plus(Instruction value, int counts) {
        int held = countOf(value);
        return with(value, held == ANY || counts == ANY ? ANY : held + counts);
    }

    List<Instruction> held() {
        return accounts.values.stream().filter(value -> countOf(value) > 0).toList();
    }

    @Nullable
    Instruction firstOverdrawn() {
        for (int p = 0; p < pages.length; p++) {
            for (int i = 0; pages[p].overdrawn && i < accounts.pageSize; i++) {
                if (pages[p].counts[i] < 0) {
                    return accounts.values.get(p * accounts.pageSize + i);
                }
            }
        }
        return null;
    }

    /** The values whose counts are not the same in the other ledger. */
    @SuppressWarnings("ReferenceEquality") // Equal pages are one object.
    List<Instruction> differencesFrom(Ledger other) {
        List<Instruction> found = new ArrayList<>(0);
        for (int p = 0; p < pages.length; p++) {
            for (int i = 0; pages[p] != other.pages[p] && i < accounts.pageSize; i++) {
                if (pages[p].counts[i] != other.pages[p].counts[i]) {
                    found.add(accounts.values.get(p * accounts.pageSize + i));
                }
            }
        }
        return found;
    }
}
