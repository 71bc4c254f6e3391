<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-looksmith">
    <comment>Looksmith project</comment>
    <comment xml:lang="zh_CN">Looksmith 项目</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.looksmith.studio"/>
    <glob pattern="*.looksmith"/>
  </mime-type>
</mime-info>
