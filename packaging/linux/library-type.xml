<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lexdesk">
    <comment>LexDesk library</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="lexdesk"/>
    <glob pattern="*.lexdesk"/>
  </mime-type>
</mime-info>
