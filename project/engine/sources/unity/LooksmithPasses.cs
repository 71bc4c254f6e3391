// Every export writes this file again.
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;

namespace Looksmith
{
    /// <summary>
    /// Draws a mix. A pass holds four looks that have the same depth settings, so one pass is usual.
    /// Further passes add to a sum of display-encoded values, which hardware blending would not keep.
    /// </summary>
    class LooksmithPasses
    {
        const int Slots = 4;
        static readonly string[] LookNames = { "_Look0", "_Look1", "_Look2", "_Look3" };
        static readonly string[] SaturationNames = { "_Saturation0", "_Saturation1", "_Saturation2", "_Saturation3" };
        static readonly int[] Sums = { Shader.PropertyToID("_LooksmithSumA"), Shader.PropertyToID("_LooksmithSumB") };

        readonly LooksmithGrade grade;
        readonly Material material;
        readonly MaterialPropertyBlock values = new MaterialPropertyBlock();
        readonly List<Manifest.Part> left = new List<Manifest.Part>();

        public LooksmithPasses(LooksmithGrade grade, Shader shader)
        {
            this.grade = grade;
            material = new Material(shader) { hideFlags = HideFlags.HideAndDontSave };
        }

        public void Release() => Object.DestroyImmediate(material);

        public void Draw(CommandBuffer commands, Manifest data, List<Manifest.Part> mix,
            RenderTargetIdentifier source, RenderTargetIdentifier destination, int width, int height)
        {
            var lookup = grade.lookup;
            float neutral = 1;
            left.Clear();
            foreach (var part in mix)
            {
                if (part.weather != null && lookup == LooksmithGrade.Lookup.Curves) lookup = LooksmithGrade.Lookup.Table; // only tables hold weather
                neutral -= part.share;
                left.Add(part);
            }
            commands.SetGlobalTexture("_LooksmithSource", source);
            commands.SetGlobalTexture("_LooksmithSum", source);
            int pass = 0;
            do
            {
                values.Clear();
                SetLooks(data, lookup);
                SetMaps();
                bool last = left.Count == 0;
                values.SetVector("_Lookup", new Vector4((int)lookup, data.size, grade.dither ? 1 : 0, 0));
                values.SetVector("_Pass", new Vector4(pass > 0 ? 1 : 0, last ? 1 : 0, neutral, height));
                if (!last && pass < 2) commands.GetTemporaryRT(Sums[pass], width, height, 0, FilterMode.Point, RenderTextureFormat.ARGBHalf, RenderTextureReadWrite.Linear);
                commands.SetRenderTarget(last ? destination : new RenderTargetIdentifier(Sums[pass % 2]));
                commands.DrawProcedural(Matrix4x4.identity, material, 0, MeshTopology.Triangles, 3, 1, values);
                if (!last) commands.SetGlobalTexture("_LooksmithSum", new RenderTargetIdentifier(Sums[pass % 2]));
                pass++;
            } while (left.Count > 0);
            for (int i = 0; i < 2 && i < pass - 1; i++) commands.ReleaseTemporaryRT(Sums[i]);
        }

        // Takes the first look that is left, with those that can share its pass.
        void SetLooks(Manifest data, LooksmithGrade.Lookup lookup)
        {
            var first = left.Count > 0 ? data.Find(left[0].look) : null;
            var shares = new Vector4();
            for (int i = 0, slot = 0; i < left.Count && slot < Slots; i++)
            {
                var look = data.Find(left[i].look);
                if (look != first && (look.HasDepth || first.HasDepth)) continue;
                string file = lookup == LooksmithGrade.Lookup.Curves ? look.curves : look.table;
                foreach (var sky in look.weathers)
                    if (sky.name == left[i].weather) file = sky.table;
                SetTexture(LookNames[slot], grade.FindTexture(file));
                values.SetVector(SaturationNames[slot], new Vector4(look.weights[0], look.weights[1], look.weights[2], look.saturation));
                shares[slot++] = left[i].share;
                left.RemoveAt(i--);
            }
            values.SetVector("_Shares", shares);
            bool deep = first != null && first.HasDepth;
            values.SetVector("_Depth", deep ? new Vector4(first.depth.mode == "fade" ? 2 : 1, first.depth.saturation, 0, 0) : new Vector4());
            SetTexture("_DepthCurve", deep ? grade.FindTexture(first.depth.curve) : null);
            SetTexture("_FarCurves", deep ? grade.FindTexture(first.depth.far) : null);
        }

        void SetMaps()
        {
            float spared = grade.mask == null ? 1 : 1 - grade.maskStrength;
            SetTexture("_Mask", grade.mask);
            values.SetVector("_MaskRange", new Vector4(grade.maskInvert ? 1 : spared, grade.maskInvert ? spared : 1, Decoded(grade.mask), 0));
            SetTexture("_Chart", grade.chart);
            values.SetVector("_ChartUse", new Vector4(grade.chart == null ? 0 : 1, Decoded(grade.chart), 0, 0));
        }

        void SetTexture(string property, Texture texture) => values.SetTexture(property, texture == null ? Texture2D.whiteTexture : texture);

        // In a linear project the GPU decodes a texture that is marked sRGB, and the shader must undo that.
        static float Decoded(Texture texture) =>
            texture != null && QualitySettings.activeColorSpace == ColorSpace.Linear && GraphicsFormatUtility.IsSRGBFormat(texture.graphicsFormat) ? 1 : 0;
    }
}
