package weft.repl.text;

import java.util.ArrayList;
import java.util.List;

/** Rows of cells, shown in aligned columns. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    public Table(int columns) {
        widths = new int[columns];
    }

    public void add(String... cells) {
        for (int i = 0; i < cells.length; i++) {
            widths[i] = Math.max(widths[i], cells[i].length());
        }
        rows.add(List.of(cells));
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                line.append(Text.padded(row.get(i), widths[i] + 2));
            }
            out.append(Text.printable(line.toString().stripTrailing())).append('\n');
        }
        return out.toString();
    }
}
