package bake

import (
	"runtime"
	"sync"
	"sync/atomic"

	"looksmith/grading"
	"looksmith/grading/layer"
)

// run returns a new table: from, or the identity if that is nil, after the steps.
func run(size int, from *grading.Table, steps []*layer.Step) *grading.Table {
	table, area := &grading.Table{Size: size, Nodes: make([]grading.RGB, size*size*size)}, size*size
	var axis []grading.RGB
	if from == nil {
		// Per-channel steps need only the greys: each channel of any node is a channel of one of them.
		leading := leadingPerChannel(steps)
		for i := range size {
			axis = append(axis, grading.Grey(float64(i)/float64(size-1)))
		}
		apply(steps[:leading], axis)
		steps = steps[leading:]
	}
	onAllCores(size, func(b int) {
		slice := table.Nodes[b*area:][:area]
		if from != nil {
			copy(slice, from.Nodes[b*area:])
		}
		for g := range axis {
			for r := range axis {
				slice[g*size+r] = grading.RGB{R: axis[r].R, G: axis[g].G, B: axis[b].B}
			}
		}
		apply(steps, slice)
	})
	return table
}

// apply takes one step at a time over all the nodes, so that the processor overlaps neighbouring
// nodes instead of waiting on one node's chain of steps.
func apply(steps []*layer.Step, nodes []grading.RGB) {
	for _, step := range steps {
		for i, c := range nodes {
			nodes[i] = step.Apply(c)
		}
	}
}

func leadingPerChannel(steps []*layer.Step) int {
	n := 0
	for n < len(steps) && steps[n].PerChannel {
		n++
	}
	return n
}

func onAllCores(jobs int, do func(job int)) {
	var next atomic.Int64
	work := func() {
		for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
			do(job)
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), jobs) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
