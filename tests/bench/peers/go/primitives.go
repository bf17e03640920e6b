package main

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// all runs body(0) to body(count-1) as goroutines and waits for them.
func all(count int64, body func(k int64)) {
	var done sync.WaitGroup
	done.Add(int(count))
	for k := int64(0); k < count; k++ {
		k := k
		go func() {
			body(k)
			done.Done()
		}()
	}
	done.Wait()
}

func condvar(n int64) int64 {
	var lock sync.Mutex
	changed := sync.NewCond(&lock)
	var count int64
	all(2, func(side int64) {
		lock.Lock()
		for mine := side; mine < n; mine += 2 {
			for count != mine {
				changed.Wait()
			}
			count++
			changed.Signal()
		}
		lock.Unlock()
	})
	return count
}

func semaphore(n int64) int64 {
	seats := make(chan struct{}, 2)
	var total atomic.Int64
	all(8, func(k int64) {
		var passes int64
		for i := k; i < n; i += 8 {
			seats <- struct{}{}
			passes++
			<-seats
		}
		total.Add(passes)
	})
	return total.Load()
}

func deadline(n int64) int64 {
	items := make(chan int64)
	go produce(items, 0, 1, n)
	var sum int64
	for i := int64(0); i < n; i++ {
		timer := time.NewTimer(time.Minute)
		select {
		case v := <-items:
			sum += v
		case <-timer.C:
			panic("timed out")
		}
		timer.Stop()
	}
	return sum
}

func cancelEach(n int64) int64 {
	started, never, ended := make(chan int64, 1), make(chan bool), make(chan bool)
	var sum int64
	for i := int64(0); i < n; i++ {
		ctx, cancel := context.WithCancel(context.Background())
		go func(id int64) {
			started <- id
			select {
			case <-never:
			case <-ctx.Done():
			}
			ended <- true
		}(i)
		sum += <-started
		cancel()
		<-ended
	}
	return sum
}

func timers(n int64) int64 {
	var total atomic.Int64
	all(n, func(id int64) {
		time.Sleep(time.Duration(id%1000)*10*time.Microsecond + time.Millisecond)
		total.Add(id)
	})
	return total.Load()
}

func texts(n int64) int64 {
	items := make(chan string, 128)
	go func() {
		for i := int64(0); i < n; i++ {
			items <- "item " + strconv.FormatInt(i, 10)
		}
		close(items)
	}()
	var bytes int64
	for text := range items {
		bytes += int64(len(text))
	}
	return bytes
}

type fork struct{ left, right *fork }

func growFork(depth int) *fork {
	if depth == 0 {
		return &fork{}
	}
	return &fork{growFork(depth - 1), growFork(depth - 1)}
}

func (f *fork) count() int64 {
	if f == nil {
		return 0
	}
	return 1 + f.left.count() + f.right.count()
}

func graphs(n int64) int64 {
	trees := make(chan *fork, 128)
	go func() {
		for i := int64(0); i < n; i++ {
			trees <- growFork(3)
		}
		close(trees)
	}()
	var nodes int64
	for tree := range trees {
		nodes += tree.count()
	}
	return nodes
}
