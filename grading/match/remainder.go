package match

import (
	"looksmith/grading"
)

// remainder returns the table that, after the editable layers, finishes the grade. It is fitted
// coarse to fine, so that what the picture shows carries smoothly into the colours that it lacks.
func (j job) remainder(cells []pair, editable grading.Func) *grading.LUT {
	sizes := []int{3, 5, 9, 17, 33} // each has every node of the one before
	table := grading.NewTable(2, grading.Identity)
	for i, size := range sizes {
		if !j.reach(float64(i) / float64(len(sizes))) {
			break
		}
		table = grading.NewTable(size, table.Apply)
		l := newLattice(table, cells, editable)
		for node, change := range l.solve() {
			table.Nodes[node] = table.Nodes[node].Add(change)
		}
	}
	for i, c := range table.Nodes {
		table.Nodes[i] = c.Map(func(v float64) float64 { return float64(grading.Quantise(v, 65535)) / 65535 })
	}
	return &grading.LUT{Cube: table}
}

// A lattice is the problem of changing a table's nodes to meet the cells, with neighbouring nodes
// changed alike.
type lattice struct {
	size    int
	lookups []trilinear
	pull    []grading.RGB // the cells' misses, shared out among the nodes
	load    []float64     // about how firmly each node is held
}

// A trilinear is the eight nodes that one cell reads.
type trilinear struct {
	nodes  [8]int
	shares [8]float64
	weight float64
}

const (
	tension = 0.3   // between neighbouring nodes, against a weight of 1 for a colour seen once
	anchor  = 0.003 // of each node to where it was
)

func newLattice(table *grading.Table, cells []pair, editable grading.Func) *lattice {
	l := &lattice{size: table.Size, pull: make([]grading.RGB, len(table.Nodes)), load: make([]float64, len(table.Nodes))}
	for _, p := range cells {
		c := editable(p.before)
		miss, t := minus(p.after, table.Apply(c)), trilinear{weight: p.weight}
		for corner := range 8 {
			var node [3]int
			t.shares[corner] = 1
			for axis, v := range channels(c.Scale(float64(l.size - 1))) {
				low, far := min(int(v), l.size-2), corner>>axis&1
				node[axis] = low + far
				t.shares[corner] *= grading.Mix(float64(1-far), float64(far), v-float64(low))
			}
			i := table.Index(node[0], node[1], node[2])
			t.nodes[corner] = i
			l.pull[i] = l.pull[i].Add(miss.Scale(p.weight * t.shares[corner]))
			l.load[i] += p.weight * t.shares[corner]
		}
		l.lookups = append(l.lookups, t)
	}
	return l
}

// resist sets force to what pushes back on each node after a change.
func (l *lattice) resist(change, force []grading.RGB) {
	for i, c := range change {
		force[i] = c.Scale(anchor)
	}
	for stride := 1; stride < len(change); stride *= l.size {
		for i := range change {
			if i/stride%l.size > 0 {
				stretch := minus(change[i], change[i-stride]).Scale(tension)
				force[i], force[i-stride] = force[i].Add(stretch), minus(force[i-stride], stretch)
			}
		}
	}
	for i := range l.lookups {
		t := &l.lookups[i]
		var c grading.RGB
		for corner, node := range t.nodes {
			c = c.Add(change[node].Scale(t.shares[corner]))
		}
		for corner, node := range t.nodes {
			force[node] = force[node].Add(c.Scale(t.weight * t.shares[corner]))
		}
	}
}

// solve runs conjugate gradients, preconditioned by the load.
func (l *lattice) solve() []grading.RGB {
	n := len(l.pull)
	change, direction, force := make([]grading.RGB, n), make([]grading.RGB, n), make([]grading.RGB, n)
	eased := func(i int) grading.RGB { return l.pull[i].Scale(1 / (l.load[i] + 6*tension)) }
	last := 1.0
	for range 30 {
		left := 0.0
		for i, c := range l.pull {
			left += c.Dot(eased(i))
		}
		if left < 1e-12 {
			break
		}
		for i := range direction {
			direction[i] = eased(i).Add(direction[i].Scale(left / last))
		}
		l.resist(direction, force)
		curvature := 0.0
		for i, c := range direction {
			curvature += c.Dot(force[i])
		}
		for i := range change {
			change[i] = change[i].Add(direction[i].Scale(left / curvature))
			l.pull[i] = minus(l.pull[i], force[i].Scale(left/curvature))
		}
		last = left
	}
	return change
}
