// Every export writes this file again.
using UnityEngine;
using UnityEngine.Rendering;

namespace Looksmith
{
    /// <summary>The grade for the built-in pipeline. Put it below any effect that tone maps.</summary>
    [ExecuteAlways, AddComponentMenu("Rendering/Looksmith Camera")]
    public class LooksmithCamera : LooksmithGrade
    {
        CommandBuffer commands;

        void OnPreCull()
        {
            if (NeedsDepth) GetComponent<Camera>().depthTextureMode |= DepthTextureMode.Depth;
        }

        void OnRenderImage(RenderTexture source, RenderTexture destination)
        {
            if (!Active)
            {
                Graphics.Blit(source, destination);
                return;
            }
            // Only Blit knows which way up the screen itself is, so the grade goes to a texture first.
            var graded = RenderTexture.GetTemporary(source.width, source.height, 0, source.format);
            if (commands == null) commands = new CommandBuffer { name = "Looksmith" };
            commands.Clear();
            Draw(commands, source, graded, source.width, source.height);
            Graphics.ExecuteCommandBuffer(commands);
            Graphics.Blit(graded, destination);
            RenderTexture.ReleaseTemporary(graded);
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            commands?.Release();
            commands = null;
        }
    }
}
