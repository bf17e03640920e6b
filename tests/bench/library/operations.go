// The work of operations.lx, with Go's library where it has the operation and a plain loop where it has not.
// Go 1.19 has no weak references, so those cases are missing.
package main

import (
	"container/heap"
	"fmt"
	"math"
	"math/bits"
	"math/rand"
	"os"
	"sort"
	"strconv"
	"strings"
	"time"
)

var totalWork, rounds int

// Results go here, so that they are made on the heap as Weft's are.
var keptInts []int
var keptText string

func measure(name string, n int, work func() int) {
	repeats := (totalWork-1)/n + 1
	least, checksum := time.Duration(math.MaxInt64), 0
	for round := 0; round < rounds; round++ {
		checksum = 0
		start := time.Now()
		for i := 0; i < repeats; i++ {
			checksum += work()
		}
		if took := time.Since(start); took < least {
			least = took
		}
	}
	fmt.Printf("%s\t%d\t%.3f\t%d\n", name, n, float64(least)/float64(repeats*n), checksum)
}

// Go inlines this, and then the function that it is given.
func fold(xs []int, f func(soFar, x int) int) int {
	soFar := 0
	for _, x := range xs {
		soFar = f(soFar, x)
	}
	return soFar
}

func find(xs []int, wanted int) int {
	for i, x := range xs {
		if x == wanted {
			return i
		}
	}
	return -1
}

func integers(xs []int, n int) {
	measure("popcount", n, func() int { return fold(xs, func(s, x int) int { return s + bits.OnesCount(uint(x)) }) })
	measure("leading_zeros trailing_zeros", n, func() int {
		return fold(xs, func(s, x int) int { return s + bits.LeadingZeros(uint(x)) + bits.TrailingZeros(uint(x)) })
	})
	measure("rotate_left", n, func() int { return fold(xs, func(s, x int) int { return int(bits.RotateLeft(uint(s^x), 13)) }) })
	measure("rotate_right<u32>", n, func() int {
		return fold(xs, func(s, x int) int { return int(bits.RotateLeft32(uint32(s^x), -7)) })
	})
	measure("mul_high", n, func() int {
		return fold(xs, func(s, x int) int {
			high, _ := bits.Mul64(uint64(x)<<30, 0x9e3779b97f4a7c15)
			return s + int(high)
		})
	})
	measure("clamp", n, func() int {
		return fold(xs, func(s, x int) int {
			if x < 1<<28 {
				x = 1 << 28
			}
			if x > 1<<30 {
				x = 1 << 30
			}
			return s + x
		})
	})
	measure("to_bits from_bits", n, func() int {
		return fold(xs, func(s, x int) int { return s + int(math.Float64bits(-math.Float64frombits(uint64(x)))) })
	})
}

func texts(xs []int, n int) {
	plain := strings.Repeat("Hello, you", n/10)
	twin := strings.Clone(plain)
	accented := strings.Repeat("Élan Жук ω", n/10)
	measure("bytes from_bytes", n, func() int { keptText = string([]byte(plain)); return len(keptText) })
	measure("compare", n, func() int { return strings.Compare(plain, twin) + 1 })
	measure("upper lower, ASCII", n, func() int { return len(strings.ToUpper(plain)) + len(strings.ToLower(plain)) })
	measure("upper lower, not ASCII", n, func() int { return len(strings.ToUpper(accented)) + len(strings.ToLower(accented)) })
	measure("split_once", n, func() int {
		return fold(xs, func(s, _ int) int { _, value, _ := strings.Cut("name=value", "="); return s + len(value) })
	})
	measure("add_byte", n, func() int {
		var text strings.Builder
		for _, x := range xs {
			text.WriteByte(byte(x))
		}
		return text.Len()
	})
	measure("{x:<{width}}", n, func() (sum int) {
		for i, x := range xs {
			sum += len(fmt.Sprintf("%-*d", i&15, x))
		}
		return
	})
	measure("{x:032b}", n, func() int { return fold(xs, func(s, x int) int { return s + len(fmt.Sprintf("%032b", x)) }) })
	measure("{text:>8}", n, func() int { return fold(xs, func(s, _ int) int { return s + len(fmt.Sprintf("%8s", "élan")) }) })
}

func sequences(xs []int, n int) {
	list := append([]int(nil), xs...)
	sorted := append([]int(nil), xs...)
	sort.Ints(sorted)
	measure("map", n, func() int {
		keptInts = make([]int, n)
		for i, x := range xs {
			keptInts[i] = x * 2
		}
		return len(keptInts)
	})
	measure("filter", n, func() int {
		var kept []int
		for _, x := range xs {
			if x%2 == 0 {
				kept = append(kept, x)
			}
		}
		return len(kept)
	})
	measure("find contains", n, func() int { return find(xs, -1) + find(list, -2) + 1 })
	measure("join", n, func() int {
		var text []byte
		for i, x := range xs {
			if i > 0 {
				text = append(text, ',')
			}
			text = strconv.AppendInt(text, int64(x), 10)
		}
		keptText = string(text)
		return len(keptText)
	})
	measure("first last", n, func() int { return fold(xs, func(s, _ int) int { return s + (list[0] ^ list[len(list)-1]) }) })
	measure("min max", n, func() int {
		smallest, largest := xs[0], list[0]
		for _, x := range xs {
			if x < smallest {
				smallest = x
			}
		}
		for _, x := range list {
			if x > largest {
				largest = x
			}
		}
		return smallest + largest
	})
	measure("take", n, func() int { keptInts = append([]int(nil), xs[:n-1]...); return len(keptInts) })
	measure("sum", n, func() int {
		return fold(xs, func(s, x int) int { return s + x }) + fold(list, func(s, x int) int { return s + x })
	})
	measure("fold", n, func() int { return fold(list, func(s, x int) int { return s*3 + x }) })
	measure("any all", n, func() int {
		for _, each := range [][]int{xs, list} {
			for _, x := range each {
				if x < 0 {
					return 0
				}
			}
		}
		return 1
	})
	measure("equals", n, func() int {
		for i, x := range xs {
			if x != list[i] {
				return 0
			}
		}
		return 1
	})
	measure("sort_by_key", n, func() int {
		own := append([]int(nil), xs...)
		sort.SliceStable(own, func(a, b int) bool { return own[a]%1000 < own[b]%1000 })
		return own[n/2]
	})
	measure("binary_search", n, func() int { return fold(xs, func(s, x int) int { return s + sort.SearchInts(sorted, x) }) })
	measure("for (i, x in xs)", n, func() (sum int) {
		for i, x := range list {
			sum += i ^ x
		}
		return
	})
	measure("extend", n, func() int { keptInts = append(append([]int(nil), xs...), list...); return len(keptInts) })
	random := rand.New(rand.NewSource(1))
	measure("shuffle", n, func() int {
		random.Shuffle(n, func(a, b int) { sorted[a], sorted[b] = sorted[b], sorted[a] })
		return len(sorted)
	})
}

type intHeap struct{ sort.IntSlice }

func (h *intHeap) Push(x any) { h.IntSlice = append(h.IntSlice, x.(int)) }

func (h *intHeap) Pop() any {
	last := h.IntSlice[h.Len()-1]
	h.IntSlice = h.IntSlice[:h.Len()-1]
	return last
}

func collections(xs []int, n int) {
	measure("get_or_put", n, func() int {
		table := map[int]int{}
		for _, x := range xs {
			if _, present := table[x%(n/4)]; !present {
				table[x%(n/4)] = 1
			}
		}
		return len(table)
	})
	measure("update", n, func() int {
		table := map[int]int{}
		for _, x := range xs {
			table[x%(n/4)]++
		}
		return len(table)
	})
	filled := func() map[int]int {
		table := make(map[int]int, n)
		for _, x := range xs {
			table[x] = 1
		}
		return table
	}
	measure("new Map(capacity)", n, func() int { return len(filled()) })
	table := filled()
	measure("entries", n, func() int {
		entries := make([][2]int, 0, len(table))
		for key, value := range table {
			entries = append(entries, [2]int{key, value})
		}
		return len(entries)
	})
	measure("Deque", n, func() (sum int) {
		var queue []int
		for _, x := range xs {
			queue = append(queue, x)
		}
		for ; len(queue) > 0; queue = queue[1:] {
			sum = sum*3 + queue[0]
		}
		return
	})
	measure("Heap", n, func() (sum int) {
		queue := &intHeap{}
		for _, x := range xs {
			heap.Push(queue, x)
		}
		for queue.Len() > 0 {
			sum = sum*3 + heap.Pop(queue).(int)
		}
		return
	})
}

func main() {
	var numbers []int
	for _, word := range os.Args[1:] {
		number, err := strconv.Atoi(word)
		if err != nil {
			panic(err)
		}
		numbers = append(numbers, number)
	}
	totalWork, rounds = numbers[0], numbers[1]
	for _, n := range numbers[2:] {
		xs := make([]int, n)
		state := uint64(1)
		for i := range xs {
			state = state*6364136223846793005 + 1442695040888963407
			xs[i] = int(state >> 33)
		}
		integers(xs, n)
		texts(xs, n)
		sequences(xs, n)
		collections(xs, n)
	}
}
