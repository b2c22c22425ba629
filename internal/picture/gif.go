package picture

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

const (
	paletteSize = 256
	unchanged   = 0 // the palette's transparent entry
	// sameShade is the squared distance within which a colour gets no entry of its own.
	sameShade = 20 * 20
)

// gifFile encodes a GIF89a frame by frame. image/gif would need every frame in memory at once, and the palette beforehand.
// A frame holds only the pixels that differ from the one before, and the palette grows as new colours come.
type gifFile struct {
	shown   *image.RGBA // what the frames so far add up to
	palette []color.RGBA
	indexes map[color.RGBA]uint8
	frames  []byte

	compressor lzw.Writer
	compressed bytes.Buffer
}

func newGIFFile(area image.Rectangle) *gifFile {
	f := &gifFile{shown: image.NewRGBA(area), palette: []color.RGBA{unchanged: {}}, indexes: map[color.RGBA]uint8{}}
	// The flat colours come first, so that they are exact. All others are blends of them, at edges.
	flat := []string{paper, shade, plate, chalk, groove, inlay, pit, ink, muted}
	for _, name := range slices.Sorted(maps.Keys(paints)) {
		p := paints[name]
		flat = append(flat, p.body, p.rim, p.tint, p.pit)
	}
	for _, hex := range flat {
		f.palette = append(f.palette, rgba(hex))
	}
	return f
}

func (f *gifFile) index(c color.RGBA) uint8 {
	if i, ok := f.indexes[c]; ok {
		return i
	}
	nearest, least := 0, 1<<30
	for i, p := range f.palette {
		r, g, b := int(c.R)-int(p.R), int(c.G)-int(p.G), int(c.B)-int(p.B)
		if distance := r*r + g*g + b*b; i != unchanged && distance < least {
			nearest, least = i, distance
		}
	}
	if least > sameShade && len(f.palette) < paletteSize {
		nearest, f.palette = len(f.palette), append(f.palette, c)
	}
	f.indexes[c] = uint8(nearest)
	return uint8(nearest)
}

// addFrame lays an opaque image over the frames before it, for a delay in hundredths of a second.
func (f *gifFile) addFrame(img *image.RGBA, delay int) {
	f.compressed.Reset()
	f.compressor.Reset(&f.compressed, lzw.LSB, 8)
	area := img.Rect
	row := make([]uint8, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		now, before := img.Pix[img.PixOffset(area.Min.X, y):][:4*len(row)], f.shown.Pix[f.shown.PixOffset(area.Min.X, y):]
		for x := range row {
			row[x] = unchanged
			if p := [4]uint8(now[4*x:]); p != [4]uint8(before[4*x:]) {
				row[x] = f.index(color.RGBA{p[0], p[1], p[2], p[3]})
			}
		}
		copy(before, now)
		_, _ = f.compressor.Write(row) // a bytes.Buffer takes everything
	}
	_ = f.compressor.Close()

	const keepWithTransparency = 1<<2 | 1
	b := []byte{0x21, 0xf9, 4, keepWithTransparency} // a graphic control extension
	b = append(appendUint16s(b, delay), unchanged, 0)
	at := area.Min.Sub(f.shown.Rect.Min)
	b = appendUint16s(append(b, 0x2c), at.X, at.Y, area.Dx(), area.Dy()) // an image descriptor
	b = append(b, 0, 8)                                                  // no palette of its own, and 8 bits a pixel
	for block := range slices.Chunk(f.compressed.Bytes(), 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	f.frames = append(append(f.frames, b...), 0)
}

func (f *gifFile) finish() []byte {
	const (
		fullPalette = 0xf7
		loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
		trailer     = 0x3b
	)
	header := append(appendUint16s([]byte("GIF89a"), f.shown.Rect.Dx(), f.shown.Rect.Dy()), fullPalette, 0, 0)
	palette := make([]byte, 3*paletteSize)
	for i, c := range f.palette {
		copy(palette[3*i:], []byte{c.R, c.G, c.B})
	}
	return slices.Concat(header, palette, []byte(loopForever), f.frames, []byte{trailer})
}

func appendUint16s(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}
