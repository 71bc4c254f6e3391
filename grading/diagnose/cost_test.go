package diagnose_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"looksmith/grading"
	"looksmith/grading/diagnose"
	"looksmith/grading/texture"
)

func greys(levels ...uint8) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, len(levels), 1))
	for x, v := range levels {
		img.SetNRGBA(x, 0, color.NRGBA{v, v, v, 255})
	}
	return img
}

// greyDifference is CIEDE2000 between two greys, where only the lightness term is left.
func greyDifference(a, b float64) float64 {
	lightness := func(v float64) float64 { return 116*math.Cbrt(math.Pow((v+0.055)/1.055, 2.4)) - 16 }
	off := math.Pow((lightness(a)+lightness(b))/2-50, 2)
	return math.Abs(lightness(a)-lightness(b)) / (1 + 0.015*off/math.Sqrt(20+off))
}

func TestATableLosesTheKinkBetweenItsNodes(t *testing.T) {
	kink := func(v float64) float64 { return 0.3 + math.Abs(v-0.5) }
	cost := diagnose.NewSample(greys(128, 255, 255, 255)).Measure(func(c grading.RGB) grading.RGB { return c.Map(kink) }, 32, texture.Bits16)
	if len(cost.Losses) != 4 {
		t.Fatalf("got %+v", cost.Losses)
	}
	for i, size := range []int{16, 32, 64} {
		// The kink is halfway between two nodes of equal value, so the table is flat across it.
		want, got := greyDifference(kink(128.0/255), 0.3+0.5/float64(size-1)), cost.Losses[i]
		if got.Size != size || got.Exported != (size == 32) || math.Abs(got.Worst-want) > 0.02 || math.Abs(got.Mean-want/4) > 0.02 {
			t.Errorf("size %d: got %d, %+v; want a worst of %.2f on a quarter of the picture", size, got.Size, got.Error, want)
		}
	}
	heat := cost.Losses[0].HeatMap()
	hot, _, _, _ := heat.At(0, 0).RGBA()
	cold, _, _, _ := heat.At(1, 0).RGBA()
	if hot < 0x8000 || cold > 0x400 {
		t.Errorf("the heat map has %#x at the kink and %#x elsewhere", hot, cold)
	}
}

func TestTheMobileLookupCostsMore(t *testing.T) {
	losses := diagnose.NewSample(greys(128)).Measure(grading.Identity, 20, texture.Bits16).Losses
	if len(losses) != 5 || !losses[1].Exported || losses[1].Worst > 0.01 || !losses[4].Mobile || losses[4].Size != 20 || losses[4].Worst < 2 {
		t.Errorf("got %+v", losses)
	}
}

func TestClippingAndReversalsAreCounted(t *testing.T) {
	sample := diagnose.NewSample(greys(0, 20, 100, 200, 240))
	contrast := sample.Measure(func(c grading.RGB) grading.RGB { return c.Scale(2).Add(grading.Grey(-0.5)).Clamp() }, 32, texture.Bits8)
	if contrast.ClippedBlack != 0.2 || contrast.ClippedWhite != 0.4 || contrast.Reversed != 0 || contrast.ReversedGreys != 0 {
		t.Errorf("contrast: %+v", contrast)
	}
	solarised := sample.Measure(func(c grading.RGB) grading.RGB { return c.Map(func(v float64) float64 { return min(v, 1-v) }) }, 32, texture.Bits8)
	if solarised.Reversed != 0.4 || solarised.ReversedGreys != 127 {
		t.Errorf("solarised: %+v", solarised)
	}
}
