package main

import (
	"math"
	"runtime"
	"sync"
)

// A lens takes a point of the world to x and y in samples, and z as a nearness that is linear across the
// picture. A nearness of 0 or less is out of sight.
type lens func(vec) vec

// A hit names the triangle seen at a sample.
type hit struct{ prop, triangle int32 }

// A raster holds what is nearest at each sample. A shadow map needs no hits.
type raster struct {
	width, height int
	nearness      []float32
	hits          []hit
}

func (r *raster) draw(props []prop, project lens) {
	r.nearness = make([]float32, r.width*r.height)
	var points []vec
	for i := range props {
		place := props[i].placer()
		points = points[:0]
		for j := range props[i].mesh.vertices {
			points = append(points, project(place(props[i].mesh.vertices[j].at)))
		}
		for j, t := range props[i].mesh.triangles {
			r.fill(&points[t[0]], &points[t[1]], &points[t[2]], hit{int32(i), int32(j)})
		}
	}
}

func (r *raster) fill(a, b, c *vec, id hit) {
	top, bottom := covered(a.y, b.y, c.y, r.height)
	if top > bottom || a.z <= 0 || b.z <= 0 || c.z <= 0 {
		return
	}
	left, right := covered(a.x, b.x, c.x, r.width)
	ab, ac := b.sub(*a), c.sub(*a)
	perArea := 1 / (ab.x*ac.y - ab.y*ac.x)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			dx, dy := float64(x)+0.5-a.x, float64(y)+0.5-a.y
			u, v := (dx*ac.y-dy*ac.x)*perArea, (dy*ab.x-dx*ab.y)*perArea
			i, nearness := y*r.width+x, float32(a.z+u*ab.z+v*ac.z)
			if u >= 0 && v >= 0 && u+v <= 1 && nearness > r.nearness[i] {
				r.nearness[i] = nearness
				if r.hits != nil {
					r.hits[i] = id
				}
			}
		}
	}
}

// covered returns the first and last of count samples whose centres lie among three positions.
func covered(a, b, c float64, count int) (int, int) {
	first, last := int(math.Ceil(min(a, b, c)-0.5)), int(math.Floor(max(a, b, c)-0.5))
	return max(first, 0), min(last, count-1)
}

// surface returns, in world space, the point of the prop's triangle that a ray from the eye meets.
func (p *prop) surface(triangle int32, eye, ray vec) vertex {
	t, place := p.mesh.triangles[triangle], p.placer()
	a, b, c := p.mesh.vertices[t[0]], p.mesh.vertices[t[1]], p.mesh.vertices[t[2]]
	pa, pb, pc := place(a.at), place(b.at), place(c.at)
	weights := vec{
		ray.dot(pb.sub(eye).cross(pc.sub(eye))),
		ray.dot(pc.sub(eye).cross(pa.sub(eye))),
		ray.dot(pa.sub(eye).cross(pb.sub(eye))),
	}
	weights = weights.times(1 / (weights.x + weights.y + weights.z))
	between := func(a, b, c vec) vec { return a.times(weights.x).add(b.times(weights.y)).add(c.times(weights.z)) }

	out := vertex{
		at:       between(pa, pb, pc),
		normal:   between(a.normal, b.normal, c.normal).unit().turned(p.turn),
		color:    between(a.color, b.color, c.color).mul(p.tint.add(vec{1, 1, 1})),
		shelter:  float32(weights.dot(vec{float64(a.shelter), float64(b.shelter), float64(c.shelter)})),
		material: a.material,
	}
	// Cloth and walls have two sides: use the one that the eye sees.
	facet := pb.sub(pa).cross(pc.sub(pa))
	if out.material != leafy && facet.dot(ray)*facet.dot(out.normal) > 0 {
		out.normal = out.normal.times(-1)
	}
	return out
}

// inParallel calls work for 0..count-1 on every core.
func inParallel(count int, work func(int)) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		group.Go(func() {
			for i := first; i < count; i += workers {
				work(i)
			}
		})
	}
	group.Wait()
}
