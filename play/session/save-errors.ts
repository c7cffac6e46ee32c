import { showPath } from '../../runtime/files/text-file.js';
import { isUserError } from '../../env/core/checks.js';
import type { Localized } from '../../env/core/text/language.js';

/** By the system's code. A rarer cause keeps its English message, which says more than a code would. */
const CHINESE_CAUSES: Readonly<Record<string, string>> = {
  EEXIST: '已有同名的文件或文件夹',
  ENOTDIR: '路径中有一段不是文件夹',
  ENOENT: '路径不存在',
  ENAMETOOLONG: '文件名太长',
  EACCES: '没有写入权限',
  EPERM: '没有写入权限',
  EROFS: '磁盘是只读的',
  ENOSPC: '磁盘已满',
  EDQUOT: '磁盘配额已用完',
  EFBIG: '文件超过了系统允许的大小',
};

/** Returns the cause if writing to `path` fails. */
export function catchSaveError(path: string, write: () => void): Localized | undefined {
  try {
    return void write();
  } catch (error) {
    if (!isUserError(error)) throw error;
    const { code = '' } = (error.cause ?? error) as NodeJS.ErrnoException;
    const en = error.message.replace(/\.$/, '');
    return { en, zh: code in CHINESE_CAUSES ? `无法写入 ${showPath(path)}，${CHINESE_CAUSES[code]}` : en };
  }
}
