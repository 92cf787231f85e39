//go:build !rival

package known

func ofThisSide(base, _ variant) variant { return base }
