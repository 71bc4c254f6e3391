// One pass of Looksmith Grade, in either pipeline. Every export writes this file again.
Shader "Hidden/Looksmith/Grade"
{
    SubShader
    {
        Cull Off ZWrite Off ZTest Always
        Pass
        {
            CGPROGRAM
            #pragma vertex Corner
            #pragma fragment Grade
            #pragma target 3.5
            #include "UnityCG.cginc"
            #include "looksmith.hlsl"

            Texture2D _LooksmithSource, _LooksmithSum, _Look0, _Look1, _Look2, _Look3, _DepthCurve, _FarCurves, _Mask, _Chart;
            Texture2D<float> _CameraDepthTexture;
            // Unity reads these settings from the names, so no quality setting can add anisotropy.
            SamplerState looksmith_linear_clamp, looksmith_point_clamp;

            float4 _Lookup;    // 0 table, 1 mobile or 2 curves; the table's size; dither
            float4 _Pass;      // there is a sum so far; this is the last pass; the neutral share; the height
            float4 _Shares, _Saturation0, _Saturation1, _Saturation2, _Saturation3;
            float4 _Depth;     // 0 none, 1 far curves or 2 fade; the far saturation
            float4 _MaskRange; // how much black and white are graded; the mask arrives decoded
            float4 _ChartUse;  // there is a chart; it arrives decoded

            struct Varying { float4 position : SV_Position; float2 uv : TEXCOORD0; };

            Varying Corner(uint id : SV_VertexID)
            {
                Varying p;
                p.uv = float2((id << 1) & 2, id & 2);
                p.position = float4(p.uv * 2.0 - 1.0, 0.5, 1.0);
            #if UNITY_UV_STARTS_AT_TOP
                p.uv.y = 1.0 - p.uv.y;
            #endif
                return p;
            }

            float3 LookUp(Texture2D look, float3 c, float4 saturation, float share)
            {
                float3 graded = 0.0;
                if (share > 0.0)
                {
                    if (_Lookup.x == 0.0) graded = LooksmithTable(look, looksmith_linear_clamp, _Lookup.y, c);
                    else if (_Lookup.x == 1.0) graded = LooksmithTableMobile(look, looksmith_linear_clamp, _Lookup.y, c);
                    else graded = LooksmithCurves(look, looksmith_linear_clamp, c, saturation.w, saturation.xyz);
                }
                return graded * share;
            }

            float3 AsStored(Texture2D picture, float2 uv, float decoded)
            {
                float3 c = picture.SampleLevel(looksmith_linear_clamp, uv, 0).rgb;
                return lerp(c, LooksmithEncode(c), decoded);
            }

            float Distance(float2 uv)
            {
                float z = _CameraDepthTexture.SampleLevel(looksmith_point_clamp, uv, 0);
                if (unity_OrthoParams.w == 0.0) return Linear01Depth(z);
            #if UNITY_REVERSED_Z
                z = 1.0 - z;
            #endif
                return lerp(_ProjectionParams.y * _ProjectionParams.w, 1.0, z);
            }

            float4 Grade(Varying p) : SV_Target
            {
                float4 scene = _LooksmithSource.SampleLevel(looksmith_point_clamp, p.uv, 0);
            #ifdef UNITY_COLORSPACE_GAMMA
                float3 original = saturate(scene.rgb);
            #else
                float3 original = LooksmithEncode(scene.rgb);
            #endif
                if (_ChartUse.x > 0.0) original = AsStored(_Chart, p.uv, _ChartUse.y);
                float3 c = original;
                if (_Lookup.z > 0.0) c = LooksmithDither(c, float2(p.position.x, (1.0 - p.uv.y) * _Pass.w));
                float3 sum = LookUp(_Look0, c, _Saturation0, _Shares.x) + LookUp(_Look1, c, _Saturation1, _Shares.y)
                    + LookUp(_Look2, c, _Saturation2, _Shares.z) + LookUp(_Look3, c, _Saturation3, _Shares.w);
                if (_Depth.x > 0.0 && _ChartUse.x == 0.0)
                {
                    float3 distant = c;
                    if (_Depth.x == 1.0) distant = LooksmithCurves(_FarCurves, looksmith_linear_clamp, c, _Depth.y, LooksmithRec709);
                    sum = LooksmithDepth(_DepthCurve, looksmith_linear_clamp, sum, distant * dot(_Shares, float4(1, 1, 1, 1)), Distance(p.uv));
                }
                if (_Pass.x > 0.0) sum += _LooksmithSum.SampleLevel(looksmith_point_clamp, p.uv, 0).rgb;
                if (_Pass.y > 0.0)
                {
                    float mask = lerp(_MaskRange.x, _MaskRange.y, AsStored(_Mask, p.uv, _MaskRange.z).r);
                    sum = LooksmithMask(original, sum + original * _Pass.z, mask);
            #ifndef UNITY_COLORSPACE_GAMMA
                    sum = LooksmithDecode(sum);
            #endif
                }
                return float4(sum, scene.a);
            }
            ENDCG
        }
    }
}
