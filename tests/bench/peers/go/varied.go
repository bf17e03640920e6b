// Ten programs of other kinds. Each does what its namesake in tests/bench/lx does, as a Go programmer would write it.
package main

import (
	"fmt"
	"strconv"
	"strings"
)

// interpreter

type expr interface{ evaluate(slots []int64) int64 }
type stmt interface{ execute(slots []int64) }

type number struct{ n int64 }
type variable struct{ slot int }
type add struct{ a, b expr }
type times struct{ a, b expr }
type modulo struct{ a, b expr }
type less struct{ a, b expr }
type set struct {
	slot  int
	value expr
}
type choose struct {
	test    expr
	yes, no stmt
}
type while struct {
	test expr
	body stmt
}
type sequence struct{ first, second stmt }

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (e *number) evaluate(s []int64) int64   { return e.n }
func (e *variable) evaluate(s []int64) int64 { return s[e.slot] }
func (e *add) evaluate(s []int64) int64      { return e.a.evaluate(s) + e.b.evaluate(s) }
func (e *times) evaluate(s []int64) int64    { return e.a.evaluate(s) * e.b.evaluate(s) }
func (e *modulo) evaluate(s []int64) int64   { return e.a.evaluate(s) % e.b.evaluate(s) }
func (e *less) evaluate(s []int64) int64     { return bit(e.a.evaluate(s) < e.b.evaluate(s)) }
func (t *set) execute(s []int64)             { s[t.slot] = t.value.evaluate(s) }
func (t *sequence) execute(s []int64)        { t.first.execute(s); t.second.execute(s) }

func (t *choose) execute(s []int64) {
	if t.test.evaluate(s) != 0 {
		t.yes.execute(s)
	} else {
		t.no.execute(s)
	}
}

func (t *while) execute(s []int64) {
	for t.test.evaluate(s) != 0 {
		t.body.execute(s)
	}
}

func interpreter(n int64) int64 {
	i, sum := &variable{0}, &variable{1}
	choice := &choose{
		&less{&modulo{i, &number{3}}, &number{1}},
		&set{1, &modulo{&add{sum, &times{i, i}}, &number{1000003}}},
		&set{1, &add{sum, &number{7}}}}
	slots := make([]int64, 2)
	(&while{&less{i, &number{n}}, &sequence{choice, &set{0, &add{i, &number{1}}}}}).execute(slots)
	return slots[1]
}

// bytecode

const (
	opPush = iota
	opLoad
	opStore
	opAdd
	opMultiply
	opModulo
	opLess
	opJump
	opJumpUnless
	opHalt
)

type machine struct {
	ops, operands []int64
	stack         [16]int64
	slots         [2]int64
	depth         int
}

func (m *machine) push(value int64) { m.stack[m.depth] = value; m.depth++ }
func (m *machine) pop() int64       { m.depth--; return m.stack[m.depth] }

func (m *machine) run() {
	for next := int64(0); ; {
		op, operand := m.ops[next], m.operands[next]
		next++
		switch op {
		case opPush:
			m.push(operand)
		case opLoad:
			m.push(m.slots[operand])
		case opStore:
			m.slots[operand] = m.pop()
		case opAdd:
			m.push(m.pop() + m.pop())
		case opMultiply:
			m.push(m.pop() * m.pop())
		case opModulo:
			divisor := m.pop()
			m.push(m.pop() % divisor)
		case opLess:
			right := m.pop()
			m.push(bit(m.pop() < right))
		case opJump:
			next = operand
		case opJumpUnless:
			if m.pop() == 0 {
				next = operand
			}
		case opHalt:
			return
		}
	}
}

func bytecode(n int64) int64 {
	m := &machine{
		ops: []int64{opLoad, opPush, opLess, opJumpUnless, opLoad, opLoad, opMultiply, opLoad, opAdd, opPush, opModulo,
			opStore, opLoad, opPush, opAdd, opStore, opJump, opHalt},
		operands: []int64{0, n, 0, 17, 0, 0, 0, 1, 0, 1000003, 0, 1, 0, 1, 0, 0, 0, 0}}
	m.run()
	return m.slots[1]
}

// json

type parser struct {
	text string
	at   int
}

func (p *parser) accept(wanted byte) bool {
	for p.text[p.at] == ' ' {
		p.at++
	}
	if p.text[p.at] != wanted {
		return false
	}
	p.at++
	return true
}

func (p *parser) restOfString() string {
	start := p.at
	for p.text[p.at] != '"' {
		p.at++
	}
	p.at++
	return p.text[start : p.at-1]
}

func (p *parser) value() any {
	switch {
	case p.accept('"'):
		return p.restOfString()
	case p.accept('['):
		var items []any
		for !p.accept(']') {
			items = append(items, p.value())
			p.accept(',')
		}
		return items
	case p.accept('{'):
		members := map[string]any{}
		for p.accept('"') {
			key := p.restOfString()
			p.accept(':')
			members[key] = p.value()
			p.accept(',')
		}
		p.accept('}')
		return members
	case p.accept('n'):
		p.at += 3
		return nil
	case p.accept('t'):
		p.at += 3
		return true
	}
	var value int64
	for ; p.text[p.at] >= '0' && p.text[p.at] <= '9'; p.at++ {
		value = 10*value + int64(p.text[p.at]-'0')
	}
	return value
}

func weigh(json any) (sum int64) {
	switch value := json.(type) {
	case nil:
		sum = 1
	case bool:
		sum = 2
	case int64:
		sum = value
	case string:
		sum = int64(len(value))
	case []any:
		for _, item := range value {
			sum += weigh(item)
		}
	case map[string]any:
		for key, member := range value {
			sum += int64(len(key)) + weigh(member)
		}
	}
	return
}

func parseJson(n int64) (sum int64) {
	var text strings.Builder
	text.WriteString("[")
	x := int64(1)
	for i := 0; i < 1000; i++ {
		x = lcg(x)
		fmt.Fprintf(&text, `{"id": %d, "name": "user%d", "scores": [%d, %d, %d], `, x, x%1000, x%7, x%11, i)
		text.WriteString(`"active": true, "parent": null}, `)
	}
	text.WriteString("]")
	for round := int64(0); round < n; round++ {
		sum += weigh((&parser{text: text.String()}).value())
	}
	return
}

// dijkstra

type step struct{ node, cost int64 }
type stepHeap struct{ steps []step }

func (h *stepHeap) push(s step) {
	at := len(h.steps)
	h.steps = append(h.steps, s)
	for ; at > 0 && h.steps[(at-1)/2].cost > s.cost; at = (at - 1) / 2 {
		h.steps[at] = h.steps[(at-1)/2]
	}
	h.steps[at] = s
}

func (h *stepHeap) pop() step {
	size := len(h.steps) - 1
	least, last := h.steps[0], h.steps[size]
	h.steps = h.steps[:size]
	at := 0
	for 2*at+1 < size {
		child := 2*at + 1
		if child+1 < size && h.steps[child+1].cost < h.steps[child].cost {
			child++
		}
		if last.cost <= h.steps[child].cost {
			break
		}
		h.steps[at] = h.steps[child]
		at = child
	}
	if size > 0 {
		h.steps[at] = last
	}
	return least
}

func distancesFrom(start int64, edges [][]step) []int64 {
	best := make([]int64, len(edges))
	for i := range best {
		best[i] = -1
	}
	best[start] = 0
	heap := &stepHeap{}
	heap.push(step{start, 0})
	for len(heap.steps) > 0 {
		here := heap.pop()
		if here.cost > best[here.node] {
			continue
		}
		for _, edge := range edges[here.node] {
			if cost := here.cost + edge.cost; best[edge.node] < 0 || cost < best[edge.node] {
				best[edge.node] = cost
				heap.push(step{edge.node, cost})
			}
		}
	}
	return best
}

func dijkstra(n int64) (sum int64) {
	const nodes = 10000
	edges := make([][]step, nodes)
	x := int64(1)
	for node := range edges {
		for k := 0; k < 5; k++ {
			x = lcg(x)
			edges[node] = append(edges[node], step{x % nodes, x%97 + 1})
		}
	}
	for round := int64(0); round < n; round++ {
		for _, distance := range distancesFrom(round%nodes, edges) {
			sum += distance
		}
	}
	return
}

// life

const side = 256

func neighbours(grid [][]bool, row, column int) (count int) {
	for down := -1; down < 2; down++ {
		for across := -1; across < 2; across++ {
			if down == 0 && across == 0 {
				continue
			}
			if grid[(row+down+side)%side][(column+across+side)%side] {
				count++
			}
		}
	}
	return
}

func blank() [][]bool {
	grid := make([][]bool, side)
	for row := range grid {
		grid[row] = make([]bool, side)
	}
	return grid
}

func life(n int64) (sum int64) {
	grid := blank()
	x := int64(1)
	for _, row := range grid {
		for column := range row {
			x = lcg(x)
			row[column] = x%3 == 0
		}
	}
	for generation := int64(0); generation < n; generation++ {
		next := blank()
		for row := 0; row < side; row++ {
			for column := 0; column < side; column++ {
				count := neighbours(grid, row, column)
				next[row][column] = count == 3 || (count == 2 && grid[row][column])
				if next[row][column] {
					sum++
				}
			}
		}
		grid = next
	}
	return
}

// edits

func lesser(a, b int64) int64 {
	if b < a {
		return b
	}
	return a
}

func editDistance(a, b string) int64 {
	above, row := make([]int64, len(b)+1), make([]int64, len(b)+1)
	for j := range above {
		above[j] = int64(j)
	}
	for i := 0; i < len(a); i++ {
		row[0] = int64(i + 1)
		for j := 0; j < len(b); j++ {
			row[j+1] = lesser(lesser(row[j], above[j+1])+1, above[j]+bit(a[i] != b[j]))
		}
		above, row = row, above
	}
	return above[len(b)]
}

func edits(n int64) (sum int64) {
	var words []string
	x := int64(1)
	for i := int64(0); i < n; i++ {
		x = lcg(x)
		words = append(words, strings.Repeat(strconv.FormatInt(x, 10), int(1+x%3)))
	}
	for _, a := range words {
		for _, b := range words {
			sum += editDistance(a, b)
		}
	}
	return
}

// closures

func then(first, second func(int64) int64) func(int64) int64 {
	return func(x int64) int64 { return second(first(x)) }
}

func mapped(values []int64, change func(int64) int64) []int64 {
	result := make([]int64, 0, len(values))
	for _, value := range values {
		result = append(result, change(value))
	}
	return result
}

func filtered(values []int64, keep func(int64) bool) (result []int64) {
	for _, value := range values {
		if keep(value) {
			result = append(result, value)
		}
	}
	return
}

func each(values []int64, visit func(int64)) {
	for _, value := range values {
		visit(value)
	}
}

func closures(n int64) (sum int64) {
	var values []int64
	for i := int64(0); i < 100; i++ {
		values = append(values, i)
	}
	for round := int64(0); round < n; round++ {
		round := round
		change := func(x int64) int64 { return x + round }
		for k := int64(1); k < 4; k++ {
			k := k
			change = then(change, func(x int64) int64 { return (x*k + 1) % 1009 })
		}
		each(filtered(mapped(values, change), func(x int64) bool { return x%3 != round%3 }), func(x int64) { sum += x })
	}
	return
}

// shapes

type shape interface {
	area() int64
	grow(by int64)
}

type square struct{ side int64 }
type oblong struct{ width, height int64 }
type frame struct{ inner shape }

func (s *square) area() int64   { return s.side * s.side }
func (s *square) grow(by int64) { s.side = (s.side + by) & 63 }
func (o *oblong) area() int64   { return o.width * o.height }
func (o *oblong) grow(by int64) { o.width = (o.width + by) & 31 }
func (f *frame) area() int64    { return f.inner.area() + 4 }
func (f *frame) grow(by int64)  { f.inner.grow(by + 1) }

func makeShape(x int64) shape {
	switch x % 3 {
	case 0:
		return &square{1}
	case 1:
		return &oblong{2, 3}
	}
	return &frame{makeShape(x / 3)}
}

func shapes(n int64) (sum int64) {
	var all []shape
	x := int64(1)
	for i := 0; i < 1000; i++ {
		x = lcg(x)
		all = append(all, makeShape(x))
	}
	for round := int64(0); round < n; round++ {
		for _, s := range all {
			s.grow(round)
			sum += s.area()
		}
	}
	return
}

// treap

type treapNode struct {
	key, rank   int64
	left, right *treapNode
}

func insert(tree *treapNode, key, rank int64) *treapNode {
	if tree == nil {
		return &treapNode{key: key, rank: rank}
	}
	if key < tree.key {
		tree.left = insert(tree.left, key, rank)
		if top := tree.left; top.rank > tree.rank {
			tree.left, top.right = top.right, tree
			return top
		}
	} else if key > tree.key {
		tree.right = insert(tree.right, key, rank)
		if top := tree.right; top.rank > tree.rank {
			tree.right, top.left = top.left, tree
			return top
		}
	}
	return tree
}

func depthOf(tree *treapNode, key int64) (depth int64) {
	for ; tree != nil && tree.key != key; depth++ {
		if key < tree.key {
			tree = tree.left
		} else {
			tree = tree.right
		}
	}
	return
}

func treap(n int64) (sum int64) {
	var tree *treapNode
	x := int64(1)
	for i := int64(0); i < n; i++ {
		x = lcg(x)
		tree = insert(tree, x%20000, x/20000)
		sum += depthOf(tree, i%20000)
	}
	return
}

// lzw

func compress(text string) (output []int64) {
	codes := map[string]int64{}
	for letter := rune(0); letter < 128; letter++ {
		codes[string(letter)] = int64(letter)
	}
	start := 0
	for end := 1; end < len(text); end++ {
		longer := text[start : end+1]
		if _, known := codes[longer]; known {
			continue
		}
		output = append(output, codes[text[start:end]])
		if size := len(codes); size < 4096 {
			codes[longer] = int64(size)
		}
		start = end
	}
	return append(output, codes[text[start:]])
}

func lzw(n int64) (sum int64) {
	vocabulary := strings.Fields("warp weft loom shuttle heddle reed bobbin selvedge twill satin plain the of and a")
	var text strings.Builder
	x := int64(1)
	for i := int64(0); i < n; i++ {
		x = lcg(x)
		text.WriteString(vocabulary[x%int64(len(vocabulary))])
		text.WriteString(" ")
	}
	for _, code := range compress(text.String()) {
		sum += code
	}
	return
}
