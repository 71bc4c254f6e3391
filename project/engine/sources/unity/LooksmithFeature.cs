// Every export writes this file again.
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.Rendering.Universal;
#if UNITY_6000_0_OR_NEWER
using UnityEngine.Rendering.RenderGraphModule;
#endif

namespace Looksmith
{
    /// <summary>
    /// Draws each camera's Looksmith Grade after URP's post-processing: through the render graph in
    /// Unity 6, and through Execute in 2022.
    /// </summary>
    public class LooksmithFeature : ScriptableRendererFeature
    {
        Pass pass;

        public override void Create() => pass = new Pass { renderPassEvent = RenderPassEvent.AfterRenderingPostProcessing };

        public override void AddRenderPasses(ScriptableRenderer renderer, ref RenderingData renderingData)
        {
            if (!renderingData.cameraData.camera.TryGetComponent(out pass.grade) || !pass.grade.Active) return;
            pass.ConfigureInput(pass.grade.NeedsDepth ? ScriptableRenderPassInput.Depth : ScriptableRenderPassInput.None);
#if UNITY_6000_0_OR_NEWER
            pass.requiresIntermediateTexture = true;
#endif
            renderer.EnqueuePass(pass);
        }

        class Pass : ScriptableRenderPass
        {
            public LooksmithGrade grade;

#if UNITY_6000_0_OR_NEWER
            class Data { public LooksmithGrade grade; public TextureHandle source, destination; public int width, height; }

            public override void RecordRenderGraph(RenderGraph graph, ContextContainer frame)
            {
                var resources = frame.Get<UniversalResourceData>();
                var target = frame.Get<UniversalCameraData>().cameraTargetDescriptor;
                var description = graph.GetTextureDesc(resources.activeColorTexture);
                description.name = "_LooksmithGraded";
                description.clearBuffer = false;
                Data data;
                using (var builder = graph.AddUnsafePass("Looksmith", out data))
                {
                    data.grade = grade;
                    data.source = resources.activeColorTexture;
                    data.destination = graph.CreateTexture(description);
                    data.width = target.width;
                    data.height = target.height;
                    builder.UseTexture(data.source, AccessFlags.Read);
                    builder.UseTexture(data.destination, AccessFlags.Write);
                    if (grade.NeedsDepth) builder.UseTexture(resources.cameraDepthTexture, AccessFlags.Read);
                    builder.SetRenderFunc((Data d, UnsafeGraphContext context) =>
                        d.grade.Draw(CommandBufferHelpers.GetNativeCommandBuffer(context.cmd), d.source, d.destination, d.width, d.height));
                }
                resources.cameraColor = data.destination;
            }
#else
            static readonly int Copy = Shader.PropertyToID("_LooksmithCopy");

            public override void Execute(ScriptableRenderContext context, ref RenderingData renderingData)
            {
                var color = renderingData.cameraData.renderer.cameraColorTargetHandle;
                var description = renderingData.cameraData.cameraTargetDescriptor;
                description.depthBufferBits = 0;
                description.msaaSamples = 1;
                var commands = CommandBufferPool.Get("Looksmith");
                commands.GetTemporaryRT(Copy, description);
                commands.SetRenderTarget(new RenderTargetIdentifier(Copy));
                Blitter.BlitTexture(commands, color, new Vector4(1, 1, 0, 0), 0, false);
                grade.Draw(commands, new RenderTargetIdentifier(Copy), color.nameID, description.width, description.height);
                commands.ReleaseTemporaryRT(Copy);
                context.ExecuteCommandBuffer(commands);
                CommandBufferPool.Release(commands);
            }
#endif
        }
    }
}
